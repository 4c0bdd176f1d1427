Object subclass: PackageManifest [
    <comment: 'Pharo''s packages describe themselves to its tools in subclasses of me. Nothing here reads those.'>
]

ConfigurationOf := PackageManifest.
