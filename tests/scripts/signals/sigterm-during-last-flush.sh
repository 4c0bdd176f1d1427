#!/usr/bin/env bash
# A run that SIGTERM stops while its last output is still unwritten must not report success.
T=$1
python3 - "$T" <<'P'
import subprocess, sys, time
run = subprocess.Popen([sys.argv[1], '-e', "stdout << (String new: 100000 withAll: $x)"], stdout=subprocess.PIPE)
time.sleep(0.5)
run.terminate()
time.sleep(1)
size = len(run.stdout.read())
print('status', run.wait(), 'bytes', size)
sys.exit(run.wait() == 0 and size != 100000)
P
