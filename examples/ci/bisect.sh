#!/bin/sh
# For `git bisect run`. Keep it, and any case file of your own, outside the repository:
#
#   git bisect start NEW OLD
#   git bisect run sh ../bisect.sh ID -b ./libkernels.so --git broke
#
# BUILD is the command that builds a commit. One that does not build is skipped.
sh -c "${BUILD:-make}" || exit 125

# Python would take a cached adapter for one of the same size that git wrote in the same second.
export PYTHONDONTWRITEBYTECODE=1
exec conformance bisect "$@"
