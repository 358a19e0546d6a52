import Analysis
import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Posix
import Texts

/// The flags and the other words of a command line.
struct Arguments: Sendable {
  private(set) var words: [[UInt8]]

  private let values: [String: [[UInt8]]]

  /// `arguments` leaves out the program's name.
  init(_ arguments: [[UInt8]]) throws {
    do {
      (values, words) = try OptionParser(program: "salon", options: Flag.allCases.map(\.option))
        .parse(Self.shieldingNegatedTerms(in: arguments))
    } catch {
      throw UsageError.unparsable(error)
    }
  }

  var texts: [String] { words.map { String(decoding: $0, as: UTF8.self) } }

  /// The arguments without the command's name.
  var droppingFirstWord: Arguments {
    var rest = self
    rest.words.removeFirst()
    return rest
  }

  func has(_ flag: Flag) -> Bool { bytes(flag) != nil }

  /// The last value, if the flag is given several times.
  func bytes(_ flag: Flag) -> [UInt8]? { values[flag.rawValue]?.last }

  func texts(_ flag: Flag) -> [String] {
    values[flag.rawValue, default: []].map { String(decoding: $0, as: UTF8.self) }
  }

  func text(_ flag: Flag) -> String? { bytes(flag).map { String(decoding: $0, as: UTF8.self) } }

  /// Nil if the flag is not given.
  func choice<Value: CaseIterable & RawRepresentable<String>>(_ flag: Flag) throws -> Value? {
    guard let text = text(flag) else { return nil }
    let spelling = ["color": "colour", "jpg": "jpeg"][text.lowercased()] ?? text.lowercased()
    guard let value = Value(rawValue: spelling) else {
      throw UsageError.unknownChoice(flag, given: text, choices: Value.allCases.map(\.rawValue))
    }
    return value
  }

  /// Nil if the flag is not given.
  func number(_ flag: Flag, in range: ClosedRange<Int>) throws -> Int? {
    guard let text = text(flag) else { return nil }
    guard let number = Int(text.trimmed), range.contains(number) else {
      throw UsageError.wrongNumber(flag, given: text, range: range)
    }
    return number
  }

  /// Nil if the flag is not given.
  func pattern(_ flag: Flag) throws -> TitlePattern? {
    do {
      return try text(flag).map(TitlePattern.init)
    } catch {
      throw UsageError.wrongText(error)
    }
  }

  /// Throws if more than one of the flags is given.
  func requireAtMostOne(of flags: Flag...) throws {
    let given = flags.filter(has)
    guard given.count <= 1 else { throw UsageError.conflictingFlags(given[0], given[1]) }
  }

  /// Exactly this many words, none of them blank.
  func names(_ count: Int, for command: any Command.Type) throws -> [String] {
    let names = texts.map(\.trimmed)
    guard names.count == count, !names.contains("") else { throw UsageError.wrongForm(command) }
    return names
  }

  /// The gallery that `--gallery` names, or nil if IDs are given in its place.
  func galleryInsteadOfIDs(for command: any Command.Type) throws -> String? {
    guard has(.gallery) == words.isEmpty else { throw UsageError.wrongForm(command) }
    return text(.gallery)
  }

  /// Where the library is, from the flag, the environment or the user's home.
  func libraryLocation() throws -> LibraryLocation {
    guard bytes(.library) != [] else { throw UsageError.emptyLibrary }
    guard
      let folder = bytes(.library).map(FilePath.init(bytes:)) ?? Environment.path("SALON_LIBRARY")
    else { return LibraryLocation() }
    return LibraryLocation(directory: try Self.path(folder.bytes))
  }

  /// Where the model is, from the flag, the environment or the user's choice.
  func modelSetup() throws -> ModelSetup {
    guard bytes(.model) != [] else { throw UsageError.emptyModel }
    let named = try (bytes(.model) ?? Environment.path(ModelFiles.variable)?.bytes).map(Self.path)
    return ModelSetup(ModelLocation(named: named))
  }

  /// A path that was given, made absolute.
  static func path(_ word: [UInt8]) throws -> FilePath {
    let path = FilePath(bytes: word)
    return try path.isAbsolute ? path : path.resolved(against: FileSystem.currentDirectory())
  }

  /// GOption would take `salon find -tag:sea` for options, so such a word gets a space in front.
  private static func shieldingNegatedTerms(in arguments: [[UInt8]]) -> [[UInt8]] {
    let texts = arguments.map { String(decoding: $0, as: UTF8.self) }
    let takingValues = Set(Flag.allCases.filter(\.takesValue).map { "--" + $0.rawValue })
    let words = texts.indices.filter {
      !texts[$0].hasPrefix("--") && texts[$0] != "-h"
        && ($0 == 0 || !takingValues.contains(texts[$0 - 1]))
    }
    guard words.first.map({ texts[$0] }) == FindCommand.name else { return arguments }
    var shielded = arguments
    for index in words where texts[index].hasPrefix("-") {
      shielded[index].insert(UInt8(ascii: " "), at: 0)
    }
    return shielded
  }
}

extension PictureID {
  init(argument: String) throws {
    guard let number = Int64(argument.trimmed) else { throw UsageError.notAnID(argument) }
    self.init(number)
  }
}
