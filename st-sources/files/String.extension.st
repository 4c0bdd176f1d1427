String extend [
    asFileReference [ ^FileReference named: self ]
    asFile [ ^self asFileReference ]
]
