# For a kernel repository: copy this to .github/workflows/.
# It expects `make` to build the kernels, requirements-ci.txt to pin opconform, and
# [tool.conformance] in pyproject.toml to name the backend and its ledger. Set BACKEND below.
name: conformance

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  BACKEND: ./k.py # your adapter or library, from the root of the repository

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is main
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install
        run: pip install -r requirements-ci.txt

      - name: Build
        run: make

      - name: Find the changed kernels
        if: github.event_name == 'pull_request'
        run: |
          git diff --name-only --no-renames -z HEAD^1 HEAD -- ':!*.md' > "$RUNNER_TEMP/changed"
          sed -z 's/^/--kernel=/' "$RUNNER_TEMP/changed" > "$RUNNER_TEMP/options"
          mapfile -d '' kernels < "$RUNNER_TEMP/options"
          # A file that cannot be placed selects everything. One that no case reaches is an error.
          if ! conformance list "${kernels[@]}" > "$RUNNER_TEMP/cases" 2> "$RUNNER_TEMP/notes" ||
            conformance list | cmp -s - "$RUNNER_TEMP/cases"; then
            : > "$RUNNER_TEMP/options"
          fi
          sed 's/^/    /' "$RUNNER_TEMP/notes" | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Gate the changed kernels
        if: github.event_name == 'pull_request'
        run: |
          mapfile -d '' kernels < "$RUNNER_TEMP/options"
          if [ "${#kernels[@]}" -gt 0 ]; then
            conformance run --strict --out run.jsonl "${kernels[@]}"
          fi

      - name: Build main
        if: github.event_name == 'pull_request'
        run: |
          git worktree add --detach "$RUNNER_TEMP/main" HEAD^1
          make -C "$RUNNER_TEMP/main"
      - name: Find main's commit
        id: main
        if: github.event_name == 'pull_request'
        run: echo "sha=$(git rev-parse HEAD^1)" >> "$GITHUB_OUTPUT"
      - name: Restore main's baseline
        id: baseline
        if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v6
        with:
          path: baseline.jsonl
          key: conformance-${{ steps.main.outputs.sha }}-${{ hashFiles('requirements-ci.txt') }}
      - name: Make the baseline, if main left none
        if: github.event_name == 'pull_request' && steps.baseline.outputs.cache-hit != 'true'
        run: |
          cd "$RUNNER_TEMP/main"
          # Exit 1 is main's own gate. Its run is a baseline all the same.
          conformance run --out "$GITHUB_WORKSPACE/baseline.jsonl" || test $? -eq 1

      - name: Gate
        id: gate
        run: |
          rm -f run.jsonl # or it would be kept if this run stopped early
          conformance run --strict --out run.jsonl

      - name: Speed
        if: github.event_name == 'pull_request'
        run: |
          mapfile -d '' kernels < "$RUNNER_TEMP/options"
          timed() {
            code=0
            rm -f timed.jsonl
            conformance diff "$RUNNER_TEMP/main/$BACKEND" "$BACKEND" --time --out timed.jsonl \
              --format markdown "$@" >> "$GITHUB_STEP_SUMMARY" || code=$?
          }
          timed "${kernels[@]}"
          # The changed kernels may have no case to time. Then everything is timed.
          if [ "$code" -eq 2 ] && [ "${#kernels[@]}" -gt 0 ]; then timed; fi
          test "$code" -le 1
          # A mended result is exit 1 too. So regress judges these heavy cases, and then the times.
          compare=(conformance regress timed.jsonl --format markdown)
          if [ -f allowed.yaml ]; then compare+=(--allow allowed.yaml); fi
          "${compare[@]}" >> "$GITHUB_STEP_SUMMARY"
          tail -n 1 timed.jsonl | python -c 'import json, sys
          verdicts = {each["verdict"] for each in json.load(sys.stdin)["timings"]}
          sys.exit(" and ".join(verdicts & {"slower", "failed"}) or 0)'

      - name: Regressions
        if: ${{ !cancelled() && steps.gate.outcome != 'skipped' && hashFiles('baseline.jsonl') != '' && hashFiles('run.jsonl') != '' }}
        run: |
          compare=(conformance regress baseline.jsonl run.jsonl)
          if [ -f allowed.yaml ]; then compare+=(--allow allowed.yaml); fi
          "${compare[@]}" --format html -o pages/regress.html || true # the next line decides
          "${compare[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Pages
        if: ${{ !cancelled() && hashFiles('run.jsonl') != '' }}
        run: conformance report run.jsonl --format html -o pages/run.html || test $? -eq 1
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: conformance
          path: |
            pages/
            run.jsonl
            timed.jsonl

      - name: Keep main's run as the baseline
        if: github.event_name == 'push'
        run: cp run.jsonl baseline.jsonl
      - uses: actions/cache/save@v6
        if: github.event_name == 'push'
        with:
          path: baseline.jsonl
          key: conformance-${{ github.sha }}-${{ hashFiles('requirements-ci.txt') }}
