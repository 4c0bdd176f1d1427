"What other Smalltalks call our classes. Where they have several, such as for sizes of Float, we have one."

"ANSI"
FloatE := FloatD := FloatQ := Float.

"GNU Smalltalk and VisualWorks"
RecursionLock := Mutex.

"Pharo, Squeak and Cuis"
ByteString := WideString := UnicodeString := String.
ByteSymbol := WideSymbol := UnicodeSymbol := Symbol.
SmallFloat64 := BoxedFloat64 := Float.
FullBlockClosure := BlockContext := BlockClosure.
MethodContext := ContextPart := Context.
ClassDescription := Behavior.
ConfigurationOf := PackageManifest.
Float32Array := FloatArray.
Matrix := Array2D.
OpalCompiler := Compiler.
RWBinaryOrTextStream := ReadWriteStream.
AtomicSharedQueue := SharedQueue.
ByteCharacterSet := WideCharacterSet := CharacterSet.
DoubleLinkedList := LinkedList.
FileDoesNotExist := FileDoesNotExistException.
NewValueHolder := ValueHolder.
ProcessSpecificVariable := ProcessLocalVariable.
SmallIdentityDictionary := IdentityDictionary.
TimeStamp := DateAndTime.
ZnBufferedWriteStream := ZnFastLineReader := ZnBufferedReadStream.
Unicode := Character.
RxMatcher := Regex.
ShouldBeImplemented := NotYetImplemented.
ZnCharacterEncodingError := ZnInvalidUTF8 := EncodingError.

"GNU Smalltalk"
CharacterArray := String.
DateTime := DateAndTime.
LookupTable := Dictionary.

"Its namespaces see all our classes, and some of them under its names."
Kernel := Namespace new setPath: #Kernel.
SystemExceptions := Namespace new setPath: #SystemExceptions.
#(#EmptyCollection #CollectionIsEmpty  #IndexOutOfRange #SubscriptOutOfBounds  #FileError #FileException
  #InvalidValue #InvalidArgument  #ArgumentOutOfRange #InvalidArgument  #WrongClass #InvalidArgument
  #ReadOnlyObject #ModificationForbidden  #MustBeBoolean #NonBooleanReceiver  #BadReturn #BlockCannotReturn
  #UnhandledException #UnhandledError)
    pairsDo: [:theirs :ours |
        VariableScope library at: 'SystemExceptions.' , theirs put: (VariableScope library at: ours)].
