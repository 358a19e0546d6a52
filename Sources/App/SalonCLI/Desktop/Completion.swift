import Exchange
import GLibBridge
import GalleryModel
import GalleryStore
import Posix
import Texts

/// Completes a command line for the scripts of bash, zsh and fish, which put `flag` first. That is between those
/// scripts and the program, and no public interface. An older Salon refuses the flag, and so runs no command.
///
/// It prints a candidate a line, with a tab before any description, and then "files", "folders" or "nothing".
struct Completion {
  static let flag: [UInt8] = Array("--complete".utf8)

  private struct Offer {
    var words: [(word: String, description: String?)] = []
    var paths: String = "nothing"

    init(_ words: [String] = [], paths: String = "nothing") {
      self.words = words.map { ($0, nil) }
      self.paths = paths
    }

    init<Choice: CaseIterable & RawRepresentable<String>>(_ type: Choice.Type) {
      self.init(Choice.allCases.map(\.rawValue))
    }
  }

  private let current: String
  private var command: (any Command.Type)?
  private var operands: [String] = []
  private var values: [Flag: String] = [:]
  /// The flag whose value is being typed.
  private var pending: Flag?

  /// The last word is the one that is being typed.
  init(words: [String]) {
    current = words.last ?? ""
    // Bash makes a word of the sign in --flag=value.
    for word in words.dropLast() where word != "=" {
      if let flag = pending.take() {
        values[flag] = word
      } else if word.hasPrefix("--") {
        let parts = word.dropFirst(2).split(separator: "=", maxSplits: 1).map(String.init)
        guard let flag = parts.first.flatMap(Flag.init), flag.takesValue else { continue }
        if parts.count == 2 { values[flag] = parts[1] } else { pending = flag }
      } else if command == nil, operands.isEmpty,
        let named = Invocation.commands.first(where: { $0.name == word })
      {
        command = named
      } else {
        operands.append(word)
      }
    }
  }

  @MainActor
  func print() async throws {
    let offer = try await offer()
    // A name with a control character could not be told from the lines' own tabs and ends.
    for (word, description) in offer.words
    where word.hasPrefix(current) && word == word.withoutControlCharacters {
      Console.print(word + (description.map { "\t" + $0 } ?? ""))
    }
    Console.print(offer.paths)
  }

  @MainActor
  private func offer() async throws -> Offer {
    if let pending { return try await offer(valuesOf: pending) }
    var offer = Offer()
    if current.hasPrefix("-") {
      offer.words = (Invocation.flags(of: command) + [.help, .version]).map {
        ("--" + $0.rawValue, $0.summary)
      }
    } else if let command {
      offer = try await self.offer(named: Self.operand(at: operands.count, of: command))
    } else {
      offer.paths = "files"
      if operands.isEmpty { offer.words = Invocation.commands.map { ($0.name, $0.summary) } }
    }
    return offer
  }

  @MainActor
  private func offer(valuesOf flag: Flag) async throws -> Offer {
    switch flag {
    case .by: Offer(SortCommand.Order.self)
    case .format: Offer(ExportFormat.self)
    case .paper: Offer(ExportSettings.Paper.self)
    case .layout: Offer(ExportSettings.Layout.self)
    case .encode: Offer(ExportSettings.Codec.self)
    case .shape: Offer(ExportSettings.Shape.self)
    case .flag: Offer(Marks.Flag.self)
    case .rotate: Offer(AdjustmentArguments.Rotation.self)
    case .gallery where command == RestoreCommand.self: Offer()
    case .gallery: try await offer(named: "GALLERY")
    case .above: try await offer(named: command == SectionCommand.self ? "SECTION" : "GALLERY")
    default: try await offer(named: flag.valueName ?? "")
    }
  }

  /// `name` stands for a value in the help, as GALLERY does.
  @MainActor
  private func offer(named name: String) async throws -> Offer {
    switch name {
    case "DIR", "FOLDER": Offer(paths: "folders")
    case "SOURCE...", "DEST", "FILE|FOLDER", "ID|FILE": Offer(paths: "files")
    case "TAG": try await names { try $0.tags.inUse().map(\.name) }
    case "GALLERY", "PARENT":
      try await names { library in
        let tree = GalleryTree(try library.galleries.allWithoutCovers())
        return tree.ordered.map { tree.path(of: $0.id) }
      }
    case "SECTION":
      try await names { [name = values[.to] ?? operands.first] library in
        guard let name, let gallery = try library.galleries.id(named: name) else { return [] }
        return try library.sections.all(in: gallery).map(\.name)
      }
    default: Offer()
    }
  }

  @MainActor
  private func names(_ read: @escaping @Sendable (Snapshot) throws -> [String]) async throws
    -> Offer
  {
    // The shell has not expanded the line yet.
    let folder = values[.library].map {
      $0.hasPrefix("~/") ? "\(Machine.homeDirectory)\($0.dropFirst())" : $0
    }
    let location = try Arguments(folder.map { [Array("--library=\($0)".utf8)] } ?? [])
      .libraryLocation()
    let library = PassiveLibrary(location: location)
    let offer = Offer(await library.list(read))
    await library.close()
    return offer
  }

  /// Reads an operand's name off the command's usage, in which the flags come last.
  private static func operand(at index: Int, of command: any Command.Type) -> String {
    let words = command.usage.split(separator: " ").map { $0.filter { !"[]".contains($0) } }
    let names = words.prefix { !$0.hasPrefix("-") && $0 != "|" }
    if names.indices.contains(index) { return names[index] }
    return names.last.flatMap { $0.hasSuffix("...") ? $0 : nil } ?? ""
  }
}
