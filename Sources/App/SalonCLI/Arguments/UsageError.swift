import GalleryStore
import Localization

/// Wrong usage: exit status 2.
enum UsageError: Error {
  /// GOption could not parse the arguments. The payload is its error.
  case unparsable(any Error)
  case wrongForm(any Command.Type)
  /// A nil command is the opening of the window.
  case strayFlag(Flag, command: String?)
  case unknownCommand(String, closest: String?)
  case unknownChoice(Flag, given: String, choices: [String])
  case unknownFormat(name: String)
  case wrongNumber(Flag, given: String, range: ClosedRange<Int>)
  case conflictingFlags(Flag, Flag)
  case wrongCrop(given: String)
  case wrongColor(given: String)
  case flagNotForFormat(Flag, format: String)
  case otherExtension(name: String, codec: String)
  case nestedWithIDs
  /// A query, a pattern or a tag is wrong in itself.
  case wrongText(any Error)
  case notAnID(String)
  case emptyLibrary
  case emptyModel
  case emptyGalleryName
  case emptySource
}

extension UsageError: Explainable {
  var explanation: String {
    switch self {
    case .unparsable(let error): explain(error)
    case .wrongForm(let command): tr("The form is “salon \(command.name) \(command.usage)”.")
    case .strayFlag(let flag, let command?):
      tr("--\(flag.rawValue) does not go with “salon \(command)”.")
    case .strayFlag(let flag, nil): tr("--\(flag.rawValue) does not go with opening the window.")
    case .unknownCommand(let name, let closest):
      sentences(tr("“\(name)” is neither a command nor a file."), closest.map(suggestion))
    case .unknownChoice(let flag, let given, let choices):
      tr("--\(flag.rawValue) takes \(choices.joined(separator: ", ")), not “\(given)”.")
    case .wrongNumber(let flag, let given, let range) where range.upperBound == .max:
      tr("--\(flag.rawValue) takes a whole number from \(range.lowerBound) up, not “\(given)”.")
    case .wrongNumber(let flag, let given, let range):
      tr(
        "--\(flag.rawValue) takes a whole number from \(range.lowerBound) to \(range.upperBound), not “\(given)”."
      )
    case .wrongCrop(let given):
      tr("--crop takes X,Y,WIDTH,HEIGHT in whole pixels, such as 0,40,800,600, not “\(given)”.")
    case .wrongColor(let given):
      tr("--background takes a colour as RRGGBB, such as f4f1ea, not “\(given)”.")
    case .flagNotForFormat(let flag, let format):
      tr("--\(flag.rawValue) does not go with the format \(format).")
    case .otherExtension(let name, let codec):
      tr("The extension of “\(name)” does not go with --encode \(codec).")
    case .nestedWithIDs: tr("--nested takes whole galleries, and does not go with IDs.")
    case .conflictingFlags(let one, let other):
      tr("--\(one.rawValue) does not go with --\(other.rawValue).")
    case .wrongText(let error): explain(error)
    case .unknownFormat(let name): tr("The extension of “\(name)” names no format. Give --format.")
    case .notAnID(let text):
      tr("“\(text)” is not a picture’s ID, as “salon list GALLERY” shows them.")
    case .emptyLibrary: tr("--library needs a folder.")
    case .emptyModel: tr("--model needs a folder.")
    case .emptyGalleryName: explain(LibraryError.emptyName)
    case .emptySource: tr("A source is empty.")
    }
  }
}

func suggestion(of spelling: String) -> String { tr("Did you mean “\(spelling)”?") }
