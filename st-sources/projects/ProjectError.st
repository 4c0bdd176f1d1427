Error subclass: ProjectError [
    <comment: 'A project cannot be loaded or fetched as it is described. My text says what to do about it.'>

    reportOn: aStream [ aStream nextPutAll: self headline; nl ]
]
