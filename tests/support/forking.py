"""Runs a command in a process of its own, forked from one that has already paid for the slow imports.

Its arguments, environment, folder, output, signals and exit status are its own, and it reads its settings and
sets Django up by itself. What Python fixes as it starts, such as the locale and the hash seed, is shared.
"""

import gc
import multiprocessing
import os
import subprocess
import sys

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, args, *, env, cwd, stdout, stderr):
        self.args = args
        self.process = _forks.Process(target=_run, args=(args, env, cwd, stdout.name, stderr.name))
        self.process.start()
        self.kill, self.terminate = self.process.kill, self.process.terminate

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout=None):
        self.process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.process.pid, number)


def _run(args, env, cwd, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for descriptor, file in enumerate((os.devnull, stdout, stderr)):
        os.dup2(os.open(file, os.O_RDWR | os.O_APPEND), descriptor)
    gc.enable()
    sys.argv = ["reviewloop", *args]

    from reviewloop.cli import main

    main()
