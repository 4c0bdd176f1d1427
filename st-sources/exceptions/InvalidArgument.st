Error subclass: InvalidArgument [
    <comment: 'A message was given an argument that it cannot use.'>
]
