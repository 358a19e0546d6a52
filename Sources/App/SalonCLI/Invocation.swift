import Analysis
import GLibBridge
import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix
import Texts

/// What a command line asks for.
package enum Invocation {
  /// Open the window, and add the sources to a gallery.
  case window(LibraryLocation, model: ModelSetup, LaunchRequest)
  /// Needs no display. Returns the exit status.
  case command(@MainActor () async -> Int32)

  static let commands: [any Command.Type] = [
    AddCommand.self, ListCommand.self, SearchCommand.self, FindCommand.self, IndexCommand.self,
    NewCommand.self,
    RenameCommand.self,
    GalleryCommand.self, SectionCommand.self, SectionsCommand.self, TagsCommand.self,
    RetagCommand.self,
    UntagCommand.self,
    MoveCommand.self, RemoveCommand.self, RestoreCommand.self, EditCommand.self, SortCommand.self,
    BlankCommand.self,
    ExportCommand.self, ImportCommand.self, CheckCommand.self, BackupCommand.self,
    RereadCommand.self,
  ]

  package init(arguments: [[UInt8]]) {
    guard arguments.first != Completion.flag else {
      let words = arguments.dropFirst().map { String(decoding: $0, as: UTF8.self) }
      self = Self.running { try await Completion(words: words).print() }
      return
    }
    do {
      self = try Self.parse(Arguments(arguments))
    } catch {
      self = .command { Self.report(error) }
    }
  }

  /// The flags that a command takes, or else the window.
  static func flags(of command: (any Command.Type)?) -> [Flag] {
    (command?.flags ?? [.gallery, .find, .show, .searchProvider]) + [.library, .model]
  }

  private static func parse(_ arguments: Arguments) throws -> Invocation {
    let name = arguments.texts.first
    let command = commands.first { $0.name == name }
    if arguments.has(.help) { return printing(help(for: command)) }
    if arguments.has(.version) { return printing("salon \(Installation.version)") }
    let allowed = flags(of: command)
    if let stray = Flag.allCases.first(where: { arguments.has($0) && !allowed.contains($0) }) {
      throw UsageError.strayFlag(stray, command: command?.name)
    }
    let location = try arguments.libraryLocation()
    if arguments.has(.searchProvider) {
      return running { try await SearchProvider(location: location).run() }
    }

    guard let command else { return try window(arguments, at: location) }
    let model = try arguments.modelSetup()
    return .command {
      await run(
        command, with: arguments.droppingFirstWord, in: CommandLibrary(at: location, model: model))
    }
  }

  private static func window(_ arguments: Arguments, at location: LibraryLocation) throws
    -> Invocation
  {
    if let word = arguments.texts.first, word != "-", !word.contains(where: "/.:".contains),
      !FileSystem.exists(FilePath(bytes: arguments.words[0]))
    {
      throw UsageError.unknownCommand(
        word, closest: closestSpelling(to: word, among: commands.map { $0.name }))
    }
    guard arguments.text(.gallery)?.trimmed != "" else { throw UsageError.emptyGalleryName }
    try arguments.requireAtMostOne(of: .find, .show)
    var request = LaunchRequest()
    request.gallery = arguments.text(.gallery)
    request.plans = try Sources.plans(for: arguments.words)
    request.query = arguments.text(.find)
    request.picture = try arguments.text(.show).map { try PictureID(argument: $0).rawValue }
    return .window(location, model: try arguments.modelSetup(), request)
  }

  @MainActor
  private static func run(
    _ command: any Command.Type, with arguments: Arguments, in library: CommandLibrary
  ) async -> Int32 {
    var status: Int32
    do {
      status = try await command.run(arguments, in: library) ? 0 : 1
    } catch CommandError.interrupted(let signal) {
      await library.close()
      TerminationWatch.die(of: signal)
    } catch {
      status = report(error)
    }
    await library.close()
    if let failure = Console.outputFailure { status = report(failure) }
    return status
  }

  private static func help(for command: (any Command.Type)?) -> String {
    let flags = command.map { Self.flags(of: $0) + [.help] } ?? Flag.allCases
    let uses =
      [("salon [--gallery NAME] [SOURCE...]", tr("Open the window, and add the sources"))]
      + commands.map { ("salon \($0.name) \($0.usage)", $0.summary) }
    let footer = [
      tr("A SOURCE is a picture file, a folder, a web address, or - for a list on standard input."),
      tr("Exit status: 0 done, 1 something failed and the rest was done, 2 wrong usage."),
    ]
    return OptionParser(program: "salon", options: flags.map(\.option)).help(
      parameters: command.map { "\($0.name) \($0.usage)" } ?? "[COMMAND]",
      summary: command?.summary ?? uses.map { "  \($0)\n      \($1)" }.joined(separator: "\n"),
      footer: footer.joined(separator: "\n"))
  }

  private static func printing(_ text: String) -> Invocation {
    running { Console.print(text) }
  }

  private static func running(_ work: @escaping @MainActor () async throws -> Void) -> Invocation {
    .command {
      do {
        try await work()
        return 0
      } catch {
        return report(error)
      }
    }
  }

  private static func report(_ error: any Error) -> Int32 {
    Console.warn(explainWithAdvice(error))
    return error is UsageError ? 2 : 1
  }
}
