import GalleryModel
import GalleryStore
import Localization
import Texts

enum SectionCommand: Command {
  static let name: String = "section"
  static let usage: String = "GALLERY NAME [--before ID]"
  static let summary: String = tr("Start a section, or change one")
  static let flags: [Flag] = [.before, .json] + changes

  /// With any of these, the section must exist already.
  private static let changes: [Flag] = [.name, .above, .last, .fold, .unfold, .dissolve]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let names = try arguments.names(2, for: Self.self)
    for flag in changes { try arguments.requireAtMostOne(of: .before, flag) }
    try arguments.requireAtMostOne(of: .above, .last, .dissolve)
    try arguments.requireAtMostOne(of: .fold, .unfold, .dissolve)
    try arguments.requireAtMostOne(of: .name, .dissolve)
    let anchor = try arguments.text(.before).map(PictureID.init(argument:))
    return try await CommandEditor(arguments: arguments, library: library).editSection {
      transaction in
      let gallery = try transaction.requireGallery(named: names[0])
      if changes.contains(where: arguments.has) {
        let section = try transaction.requireSection(named: names[1], in: gallery)
        try change(section, as: arguments, in: transaction)
        return section.id
      }
      if let anchor, try transaction.requirePicture(anchor, lifecycle: .live).gallery != gallery {
        throw CommandError.pictureNotIn(gallery: names[0], anchor)
      }
      return try transaction.apply(
        .addSection(name: names[1], at: Destination(gallery, before: anchor))
      ).section
    }
  }

  private static func change(_ section: Section, as arguments: Arguments, in library: Transaction)
    throws
  {
    if arguments.has(.above) || arguments.has(.last) {
      let next = try arguments.text(.above).map {
        try library.requireSection(named: $0, in: section.gallery)
      }
      try library.apply(.moveSection(section.id, before: next?.id))
    }
    if let name = arguments.text(.name) { try library.apply(.renameSection(section.id, name)) }
    if arguments.has(.fold) || arguments.has(.unfold) {
      try library.sectionEdits.setFolded(arguments.has(.fold), [section.id])
    }
    if arguments.has(.dissolve) { try library.apply(.dissolveSection(section.id)) }
  }
}

enum SectionsCommand: Command {
  static let name: String = "sections"
  static let usage: String = "GALLERY"
  static let summary: String = tr("List a gallery’s sections, with their counts")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    try await library.open()
    let sections = try await library.read {
      try $0.sections.all(in: $0.requireGallery(named: name))
    }
    try await Listing(arguments, in: library).print(sections)
    return true
  }
}
