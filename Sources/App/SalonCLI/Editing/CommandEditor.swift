import GalleryModel
import GalleryStore
import Localization
import Posix

/// Makes a command's edit in one transaction. It is silent, but for `--json`, which prints what changed.
@MainActor
struct CommandEditor {
  let arguments: Arguments
  let library: CommandLibrary
  /// Whether the edit may use the reserve of a full disk.
  var mayFreeSpace: Bool = false

  /// `work` returns the gallery that it is about.
  func editGallery(_ work: @escaping @Sendable (Transaction) throws -> GalleryID?) async throws
    -> Bool
  {
    let id = try await write(work)
    if arguments.has(.json) {
      let gallery = try await library.read { snapshot in
        try id.flatMap { try snapshot.galleries[$0] }
      }
      try await Listing(arguments, in: library).print(gallery.map { [$0] } ?? [])
    }
    return true
  }

  /// `work` returns the section that it is about.
  func editSection(_ work: @escaping @Sendable (Transaction) throws -> SectionID?) async throws
    -> Bool
  {
    let id = try await write(work)
    if arguments.has(.json) {
      let section = try await library.read { snapshot in
        try id.flatMap { try snapshot.sections[$0] }
      }
      try await Listing(arguments, in: library).print(section.map { [$0] } ?? [])
    }
    return true
  }

  /// `work` returns the name of the tag that it leaves, if any.
  func editTag(_ work: @escaping @Sendable (Transaction) throws -> String?) async throws -> Bool {
    let name = try await write(work)
    if arguments.has(.json) {
      Listing(arguments, in: library).print(
        try await library.read { try $0.tags.inUse().filter { $0.name == name } })
    }
    return true
  }

  /// `work` returns the pictures that it is about.
  func editPictures(_ work: @escaping @Sendable (Transaction) throws -> [PictureID]) async throws
    -> Bool
  {
    try await print(write(work))
    return true
  }

  /// Edits the pictures that the command's words name. Each that is not there, or fails `check`, is reported,
  /// and the rest are edited. `lifecycle` is as for `requirePicture`.
  func editNamedPictures(
    for command: any Command.Type, lifecycle: Lifecycle?, mustBeLoaded: Bool = false,
    check: @escaping @Sendable (Picture) throws -> Void = { _ in },
    _ work: @escaping @Sendable (Transaction, [Picture]) throws -> [PictureID]
  ) async throws -> Bool {
    guard !arguments.words.isEmpty else { throw UsageError.wrongForm(command) }
    let ids = try arguments.texts.map(PictureID.init(argument:))
    let result = try await write { transaction in
      var pictures: [Picture] = []
      var problems: [CommandError] = []
      for id in ids {
        do {
          let picture = try transaction.requirePicture(id, lifecycle: lifecycle)
          if mustBeLoaded, picture.state != .ready { throw CommandError.notLoaded(id) }
          try check(picture)
          pictures.append(picture)
        } catch let problem as CommandError {
          problems.append(problem)
        }
      }
      return (edited: pictures.isEmpty ? [] : try work(transaction, pictures), problems: problems)
    }
    for problem in result.problems { Console.warn(explain(problem)) }
    try await print(result.edited)
    return result.problems.isEmpty
  }

  private func write<Value: Sendable>(_ work: @escaping @Sendable (Transaction) throws -> Value)
    async throws -> Value
  {
    try await library.open()
    return try await library.writer.run(LibraryWriter.Options(mayFreeSpace: mayFreeSpace), work)
  }

  private func print(_ ids: [PictureID]) async throws {
    guard arguments.has(.json) else { return }
    try await Listing(arguments, in: library).print(ids)
  }
}
