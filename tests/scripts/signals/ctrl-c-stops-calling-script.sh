#!/usr/bin/env bash
# A program that catches SIGINT must end by that signal, or the bash script that ran it carries on.
T=$1
python3 - "$T" <<'P'
import os, signal, subprocess, sys, time
shell = subprocess.Popen(['bash', '-c', '"$0" -e "(Delay forSeconds: 3) wait"; echo went on', sys.argv[1]],
                         stdout=subprocess.PIPE, start_new_session=True,
                         preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
time.sleep(0.5)
os.killpg(shell.pid, signal.SIGINT)
sys.exit(b'went on' in shell.communicate()[0])
P
