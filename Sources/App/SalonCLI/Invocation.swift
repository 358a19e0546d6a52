import GalleryStore
import Importing
import Localization
import Posix
import Texts

/// What a command line asks for.
package enum Invocation {
  /// Open the window, and add the sources to a gallery.
  case window(LibraryLocation, gallery: String?, plans: [ImportPlan])
  /// Needs no display. Returns the exit status.
  case command(@MainActor () async -> Int32)

  private static let commands: [any Command.Type] = [
    AddCommand.self, ListCommand.self, SearchCommand.self, NewCommand.self, RenameCommand.self,
    MoveCommand.self, RemoveCommand.self, RestoreCommand.self, EditCommand.self, SortCommand.self,
    ExportCommand.self, ImportCommand.self, CheckCommand.self,
  ]

  package init(arguments: [[UInt8]]) {
    do {
      self = try Self.parse(ParsedArguments(arguments))
    } catch {
      self = .command { Self.report(error) }
    }
  }

  private static func parse(_ arguments: ParsedArguments) throws -> Invocation {
    let name: String? = arguments.words.first.map { String(decoding: $0, as: UTF8.self) }
    let command: (any Command.Type)? = commands.first { $0.name == name }
    if arguments.has(.help) || arguments.has(.version) {
      let text: String =
        arguments.has(.help)
        ? Help.text(for: command, among: commands) : "salon \(Installation.version)"
      return .command {
        Console.print(text)
        return 0
      }
    }
    let allowed: [Flag] = [.library] + (command?.flags ?? [.gallery])
    if let stray = Flag.allCases.first(where: { arguments.has($0) && !allowed.contains($0) }) {
      throw UsageError(
        tr(
          "--\(stray.rawValue) does not go with \(command.map { tr("“salon \($0.name)”") } ?? tr("opening the window"))"
        )
      )
    }
    let context = try CommandContext(arguments, droppingName: command != nil)
    guard let command else {
      if let name, name != "-", !name.contains(where: "/.:".contains),
        !FileSystem.exists(FilePath(name))
      {
        let hint: String? = closestSpelling(to: name, among: commands.map { $0.name }).map {
          " (" + tr("did you mean “\($0)”?") + ")"
        }
        throw UsageError(tr("“\(name)” is neither a command nor a file") + (hint ?? ""))
      }
      if arguments.text(.gallery)?.trimmed.isEmpty == true {
        throw UsageError(tr("a gallery needs a name"))
      }
      return .window(
        context.location, gallery: arguments.text(.gallery),
        plans: try context.plans(context.words))
    }
    return .command {
      let status: Int32
      do { status = try await command.run(context) ? 0 : 1 } catch { status = report(error) }
      do { try await context.library.close() } catch {
        Console.warn(tr("no backup was made: \(advised(error))"))
      }
      return Console.outputFailure.map(report) ?? status
    }
  }

  private static func report(_ error: any Error) -> Int32 {
    Console.warn(error is UsageError ? tr("\(error); see “salon --help”") : advised(error))
    return error is UsageError ? 2 : 1
  }
}
