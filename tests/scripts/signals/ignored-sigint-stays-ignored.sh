#!/usr/bin/env bash
# A shell starts a background job with SIGINT ignored, and the job must leave it so.
T=$1
sh -c '"$0" -e "(Delay forSeconds: 1) wait" & job=$!; sleep 0.3; kill -INT $job; wait $job' "$T"
