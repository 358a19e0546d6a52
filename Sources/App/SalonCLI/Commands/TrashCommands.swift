import Localization

enum RemoveCommand: Command {
  static let name: String = "remove"
  static let usage: String = "ID... | --gallery GALLERY"
  static let summary: String = tr("Move pictures or a gallery to the trash")
  static let flags: [Flag] = [.gallery, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let editor = CommandEditor(arguments: arguments, library: library, mayFreeSpace: true)
    guard let name = try arguments.galleryInsteadOfIDs(for: Self.self) else {
      return try await editor.editNamedPictures(for: Self.self, lifecycle: .live) {
        try $0.apply(.trash($1.map(\.id))).pictures
      }
    }
    return try await editor.editGallery {
      let id = try $0.requireGallery(named: name)
      try $0.apply(.trashGallery(id))
      return id
    }
  }
}

enum RestoreCommand: Command {
  static let name: String = "restore"
  static let usage: String = "ID... | --gallery GALLERY"
  static let summary: String = tr("Bring pictures or a gallery back from the trash")
  static let flags: [Flag] = [.gallery, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let editor = CommandEditor(arguments: arguments, library: library)
    guard let name = try arguments.galleryInsteadOfIDs(for: Self.self) else {
      return try await editor.editNamedPictures(for: Self.self, lifecycle: .trashed) {
        try $0.apply(.restore($1.map(\.id))).pictures
      }
    }
    return try await editor.editGallery {
      guard let gallery = try $0.trashedGallery(named: name) else {
        throw CommandError.noTrashedGallery(name)
      }
      return try $0.apply(.restoreGallery(gallery.id)).gallery
    }
  }
}
