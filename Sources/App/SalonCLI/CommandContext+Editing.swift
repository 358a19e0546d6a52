import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix
import Synchronization
import Texts

extension CommandContext {
  /// Exactly this many words, none of them blank.
  func names(_ count: Int, for command: any Command.Type) throws -> [String] {
    let names: [String] = texts.map(\.trimmed)
    guard names.count == count, !names.contains("") else { throw UsageError(command) }
    return names
  }

  func galleryInsteadOfIDs(for command: any Command.Type) throws -> String? {
    guard arguments.has(.gallery) == words.isEmpty else { throw UsageError(command) }
    return arguments.text(.gallery)
  }

  /// Nil if the flag is not given.
  func choice<Value: CaseIterable & RawRepresentable<String>>(_ flag: Flag) throws -> Value? {
    guard let text = arguments.text(flag) else { return nil }
    guard let value = Value(rawValue: text.lowercased() == "color" ? "colour" : text.lowercased())
    else {
      throw UsageError(
        tr(
          "--\(flag.rawValue) takes \(Value.allCases.map(\.rawValue).joined(separator: ", ")), not “\(text)”"
        )
      )
    }
    return value
  }

  /// Makes one edit in one transaction. It is silent, but for `--json`, which prints what it changed.
  @MainActor
  func edit(_ work: @escaping @Sendable (Library) throws -> Effect) async throws -> Bool {
    let library: LibraryQueue = try await openLibrary()
    let effect: Effect = try await library.run { library in try library.write { try work(library) }
    }
    guard arguments.has(.json) else { return true }
    if effect.pictures.isEmpty, let id = effect.gallery {
      try Listing(self).print(
        await library.run { try ($0.galleries() + $0.trashedGalleries()).filter { $0.id == id } })
    } else {
      try await Listing(self).print(library.run { try $0.pictures(effect.pictures) }, from: library)
    }
    return true
  }

  /// The same for the pictures that the words name. Each that is not there is reported, and the rest are edited.
  @MainActor
  func edit(
    pictures command: any Command.Type, inTrash: Bool?,
    _ work: @escaping @Sendable (Library, [Picture]) throws -> Effect
  ) async throws -> Bool {
    guard !words.isEmpty else { throw UsageError(command) }
    let ids: [PictureID] = try texts.map(PictureID.init(argument:))
    let missing = Flagpole()
    return try await edit { library in
      let pictures: [Picture] = try ids.compactMap { id in
        do {
          return try library.requirePicture(id, inTrash: inTrash)
        } catch let refusal as Refusal {
          Console.warn("\(refusal)")
          missing.isRaised.store(true, ordering: .relaxed)
          return nil
        }
      }
      return pictures.isEmpty ? Effect() : try work(library, pictures)
    } && !missing.isRaised.load(ordering: .relaxed)
  }
}

/// Carries one fact out of work that runs on the library's queue.
private final class Flagpole: Sendable {
  let isRaised: Atomic<Bool> = Atomic(false)
}

extension PictureID {
  init(argument: String) throws {
    guard let number = Int64(argument.trimmed) else {
      throw UsageError(
        tr("“\(argument)” is not a picture’s ID, as “salon list GALLERY” shows them"))
    }
    self.init(number)
  }
}

extension Library {
  func requireGallery(named name: String) throws -> GalleryID {
    if let id = try gallery(named: name) { return id }
    if try trashedGalleries().contains(where: { $0.name == name.trimmed }) {
      throw Self.refusal(ofTrashedGallery: name)
    }
    let hint: String? = closestSpelling(to: name, among: try galleries().map(\.name)).map {
      tr("did you mean “\($0)”?")
    }
    throw Refusal(
      tr("there is no gallery named “\(name)”; \(hint ?? tr("“salon list” shows them all"))"))
  }

  private static func refusal(ofTrashedGallery name: String) -> Refusal {
    Refusal(tr("the gallery “\(name)” is in the trash; “salon restore --gallery” brings it back"))
  }

  /// `inTrash: nil` takes either.
  func requirePicture(_ id: PictureID, inTrash: Bool?) throws -> Picture {
    let isRemoved: Bool = try isTrashed(id)
    // One that was removed while it was loading has been cancelled.
    guard let picture = try pictures([id]).first, picture.state != .loading || !isRemoved else {
      throw Refusal(tr("there is no picture \(id.rawValue)"))
    }
    guard let inTrash else { return picture }
    if !isRemoved, let home = try trashedGalleries().first(where: { $0.id == picture.gallery }) {
      throw Self.refusal(ofTrashedGallery: home.name)
    }
    guard isRemoved != inTrash else { return picture }
    throw Refusal(
      inTrash
        ? tr("picture \(id.rawValue) is not in the trash")
        : tr("picture \(id.rawValue) is in the trash"))
  }
}
