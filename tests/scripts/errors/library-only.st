"With none of the program's frames on the stack, the library's are shown."
(Process for: (MessageSend receiver: #() selector: #first) priority: 50) name: 'lone'; resume.
'the main process goes on' displayNl. "=> the main process goes on"
"stderr: >>first (st-sources/" "stderr: in a Process(lone, priority 50)" "exit: 1"
