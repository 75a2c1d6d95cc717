# Where cv2.copyMakeBorder departs from the definition of pad.
format: 1
latest: 5.1.0
known:
  - op: pad
    rule: reflect-too-wide
    versions: &v 5.1.0
    reason: A reflection may be wider than the image. It then goes to and fro.
  - name: empty-image
    op: pad
    where: {mode: constant, empty: true}
    kind: rejected
    error: "error: * !_src.empty() in function 'copyMakeBorder'"
    versions: *v
    reason: An image without pixels gets no border.
