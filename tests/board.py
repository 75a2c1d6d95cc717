"""A board on loopback: an sshd of its own, a bare Python, and a link that can be cut."""

import contextlib
import getpass
import os
import select
import shutil
import socket
import subprocess
import threading
from pathlib import Path

from packaging.specifiers import SpecifierSet

from conformance.workers.environment import Environment


def bare_python(link):
    """The oldest that a board may have, with NumPy and nothing else."""
    environment = Environment(SpecifierSet("==3.9.*"), ("numpy",))
    environment.build()
    link.symlink_to(environment.folder)
    return link / "bin/python"


class Board:
    """Each connection gets an sshd of its own, as under inetd, behind a relay."""

    def __init__(self, folder):
        self.sshd = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin")
        assert self.sshd, "sshd is missing; .ci/tools installs it"
        if os.getuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)  # which root's sshd insists on
        self.folder, self.tmp = folder, folder / "tmp"
        self.tmp.mkdir()
        self.listener = socket.create_server(("127.0.0.1", 0))
        port = self.listener.getsockname()[1]
        for name in ("host", "user"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name]
            subprocess.run(keygen, check=True)
        (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
        (folder / "sshd").write_text(
            f"HostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nStrictModes no\n"
            f"UsePAM no\nPasswordAuthentication no\nSetEnv TMPDIR={self.tmp} HOME={folder}\n"
        )
        (folder / ".bashrc").write_text("echo Welcome to the board\n")
        self.config = folder / "config"
        self.config.write_text(
            f"HostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\n"
            f"IdentityFile {folder}/user\nIdentitiesOnly yes\nIdentityAgent none\n"
            f"UserKnownHostsFile {folder}/known\nGlobalKnownHostsFile /dev/null\n"
            "KexAlgorithms curve25519-sha256\n"  # the default takes a tenth of a second
        )
        # A kernel cuts the link by making this a link to `close`, `silent` or `down`.
        self.cut = folder / "cut"
        self.connections, self.down = 0, False
        self._servers, self._ended = [], threading.Event()
        self._threads = [threading.Thread(target=self._accept)]
        self._threads[0].start()

    def _accept(self):
        while not self._ended.is_set():
            if not select.select([self.listener], [], [], 0.05)[0]:
                continue
            near = self.listener.accept()[0]
            if self.down:
                near.close()
                continue
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.connections += 1
            far, theirs = socket.socketpair()
            with theirs:
                command = [self.sshd, "-i", "-f", self.folder / "sshd", "-E", self.folder / "log"]
                self._servers.append(subprocess.Popen(command, stdin=theirs, stdout=theirs))
            self._threads.append(threading.Thread(target=self._relay, args=(near, far)))
            self._threads[-1].start()

    def _relay(self, near, far):
        with near, far, contextlib.suppress(OSError):
            while not (self._ended.is_set() or self.cut.is_symlink()):
                for end in select.select([near, far], [], [], 0.05)[0]:
                    if not (data := end.recv(1 << 18)):
                        return
                    if not self.cut.is_symlink():
                        (far if end is near else near).sendall(data)
            how = self.cut.readlink().name
            self.cut.unlink()
            self.down = how == "down"
            if how != "silent":
                near.close()
            self._ended.wait()  # the board is never told

    def processes(self):
        """Those of logins that are still running."""
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            with contextlib.suppress(OSError):
                if f"TMPDIR={self.tmp}\0".encode() in path.read_bytes():
                    found.append(path.parent.name)
        return found

    def close(self):
        self._ended.set()
        for thread in self._threads:
            thread.join()
        for server in self._servers:
            server.wait(60)
        self.listener.close()
