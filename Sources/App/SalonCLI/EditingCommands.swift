import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix
import Texts

enum NewCommand: Command {
  static let name: String = "new"
  static let usage: String = "GALLERY"
  static let summary: String = tr("Make an empty gallery")
  static let flags: [Flag] = [.json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let name: String = try context.names(1, for: Self.self)[0]
    return try await context.edit { library in
      guard try library.gallery(named: name) == nil else { throw LibraryError.nameTaken(name) }
      return try library.apply(.createGallery(name: name, before: nil))
    }
  }
}

enum RenameCommand: Command {
  static let name: String = "rename"
  static let usage: String = "GALLERY NAME"
  static let summary: String = tr("Rename a gallery")
  static let flags: [Flag] = [.json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let names: [String] = try context.names(2, for: Self.self)
    return try await context.edit { library in
      let id: GalleryID = try library.requireGallery(named: names[0])
      try library.apply(.renameGallery(id, names[1]))
      return Effect(gallery: id)
    }
  }
}

enum MoveCommand: Command {
  static let name: String = "move"
  static let usage: String = "ID... [--to GALLERY] [--before ID] [--copy]"
  static let summary: String = tr("Move or copy pictures, by default to the end")
  static let flags: [Flag] = [.to, .before, .copy, .allowDuplicates, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let arguments: ParsedArguments = context.arguments
    let anchor: PictureID? = try arguments.text(.before).map(PictureID.init(argument:))
    let (copies, allowsDuplicates, named): (Bool, Bool, String?) = (
      arguments.has(.copy), arguments.has(.allowDuplicates), arguments.text(.to)
    )
    return try await context.edit(pictures: Self.self, inTrash: false) { library, pictures in
      let neighbor: Picture? = try anchor.map { try library.requirePicture($0, inTrash: false) }
      let homes: Set<GalleryID> = Set(pictures.map(\.gallery))
      guard
        let gallery = try named.map(library.requireGallery(named:)) ?? neighbor?.gallery
          ?? (homes.count == 1 ? homes.first : nil)
      else {
        throw Refusal(tr("the pictures are in several galleries; --to says where they go"))
      }
      if let neighbor, neighbor.gallery != gallery {
        throw Refusal(tr("picture \(neighbor.id.rawValue) is not in that gallery"))
      }
      let ids: [PictureID] = pictures.map(\.id)
      guard copies else {
        try library.apply(.move(ids, to: gallery, before: anchor))
        return Effect(pictures: ids)
      }
      // A copy within its own gallery can only be meant as a duplicate.
      let effect: Effect = try library.apply(
        .copy(
          ids, to: gallery, before: anchor, allowsDuplicates: allowsDuplicates || homes == [gallery]
        ))
      if effect.pictures.count < ids.count {
        Console.warn(
          tr(
            ids.count - effect.pictures.count,
            "{n} not copied: not loaded, or already there (--allow-duplicates)")
        )
      }
      return effect
    }
  }
}

enum RemoveCommand: Command {
  static let name: String = "remove"
  static let usage: String = "ID... | --gallery GALLERY"
  static let summary: String = tr("Move pictures or a gallery to the trash")
  static let flags: [Flag] = [.gallery, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    guard let name = try context.galleryInsteadOfIDs(for: Self.self) else {
      return try await context.edit(pictures: Self.self, inTrash: false) {
        try $0.apply(.trash($1.map(\.id)))
      }
    }
    return try await context.edit { library in
      let id: GalleryID = try library.requireGallery(named: name)
      try library.apply(.trashGallery(id))
      return Effect(gallery: id)
    }
  }
}

enum RestoreCommand: Command {
  static let name: String = "restore"
  static let usage: String = "ID... | --gallery GALLERY"
  static let summary: String = tr("Bring pictures or a gallery back from the trash")
  static let flags: [Flag] = [.gallery, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    guard let name = try context.galleryInsteadOfIDs(for: Self.self) else {
      return try await context.edit(pictures: Self.self, inTrash: true) {
        try $0.apply(.restore($1.map(\.id)))
      }
    }
    return try await context.edit { library in
      guard let gallery = try library.trashedGalleries().first(where: { $0.name == name.trimmed })
      else {
        throw Refusal(tr("there is no gallery named “\(name)” in the trash"))
      }
      return try library.apply(.restoreGallery(gallery.id))
    }
  }
}

enum EditCommand: Command {
  static let name: String = "edit"
  static let usage: String = "ID [--title TEXT] [--note TEXT]"
  static let summary: String = tr("Change a picture’s title or note")
  static let flags: [Flag] = [.title, .note, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let (title, note): (String?, String?) = (
      context.arguments.text(.title), context.arguments.text(.note)
    )
    guard context.words.count == 1, title != nil || note != nil, title?.trimmed != "" else {
      throw UsageError(Self.self)
    }
    return try await context.edit(pictures: Self.self, inTrash: nil) { library, pictures in
      try library.apply(.describe(pictures[0].id, title: title, note: note))
      return Effect(pictures: [pictures[0].id])
    }
  }
}

enum SortCommand: Command {
  static let name: String = "sort"
  static let usage: String = "GALLERY --by name|taken|added|colour [--reverse]"
  static let summary: String = tr("Sort a gallery once")
  static let flags: [Flag] = [.by, .reverse, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let name: String = try context.names(1, for: Self.self)[0]
    guard let order: PictureOrder = try context.choice(.by) else { throw UsageError(Self.self) }
    let orders: [PictureOrder] = context.arguments.has(.reverse) ? [order, .reverse] : [order]
    return try await context.edit { library in
      let gallery: GalleryID = try library.requireGallery(named: name)
      try library.apply(.sequence(orders.map { .sort(nil, in: gallery, by: $0) }))
      return Effect(pictures: try library.tiles(in: gallery).map(\.id))
    }
  }
}
