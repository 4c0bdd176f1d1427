"An exception that cannot describe itself is still reported."
Error subclass: Mute [ messageText [ ^nil foo ] ]
Mute new signal.
"stderr: unprintable.st:3:10: Mute" "exit: 1"
