Error subclass: UnreadableGraph [
    <comment: 'An ObjectFile or a Worker''s message cannot be made into objects: it is damaged, or needs a class that is
not defined here.'>
]
