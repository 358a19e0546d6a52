import GalleryModel
import Localization
import Texts

/// The edits that make, name, move, fold and remove sections.
package struct SectionEdits {
  let library: Transaction

  private var sections: SectionTable { library.sections }

  /// Folding is a way of looking, and no step of the history.
  package func setFolded(_ isFolded: Bool, _ ids: [SectionID]) throws {
    for var section in try ids.compactMap({ try sections[$0] }) where section.isFolded != isFolded {
      section.isFolded = isFolded
      try save(section)
    }
  }

  package func unfoldSections(holding ids: [PictureID]) throws {
    try setFolded(false, Array(Set(ids.compactMap { try sections.section(of: $0)?.id })))
  }

  func add(named wanted: String?, to gallery: GalleryID, before anchor: Anchor?) throws -> Effect {
    let name = try wanted.map(Self.tidied) ?? freeName(in: gallery)
    let key = try library.order.freeKeys(1, in: gallery, before: anchor)[0]
    let id = try sections.insert(named: name, in: gallery, at: key)
    library.changed.outlines.insert(gallery.rawValue)
    return Effect(inverse: .dissolveSection(id), section: id)
  }

  func group(_ ids: [PictureID], named name: String?) throws -> Effect {
    guard let first = try ids.first.flatMap(library.pictures.place(of:)) else { return Effect() }
    let end = try sections.section(after: first.key, in: first.gallery).map {
      Anchor.heading($0.id)
    }
    let heading = try add(named: name, to: first.gallery, before: end)
    return Effect([heading, try library.orderEdits.move(ids, to: first.gallery, before: end)])
  }

  func rename(_ id: SectionID, to wanted: String) throws -> Effect {
    guard let old = try sections[id] else { return Effect() }
    var new = old
    new.name = try Self.tidied(wanted)
    guard new != old else { return Effect() }
    try save(new)
    return Effect(inverse: .renameSection(id, old.name), section: id)
  }

  /// The section's pictures in the trash go along, so that they are restored to it.
  func move(_ id: SectionID, before anchor: SectionID?) throws -> Effect {
    guard let old = try sections[id], anchor != id, try sections.section(after: old)?.id != anchor
    else { return Effect() }
    let places = try library.pictures.places(
      in: old.gallery, between: old.key, and: sections.end(of: old))
    let keys = try library.order.freeKeys(
      places.count + 1, in: old.gallery, before: anchor.map(Anchor.heading))
    var moved = old
    moved.key = keys[0]
    try save(moved)
    for (place, key) in zip(places, keys.dropFirst()) {
      try library.pictures.move(from: place, to: old.gallery, at: key)
    }
    return Effect(inverse: .sequence([.putSection(old), .put(places)]), section: id)
  }

  func dissolve(_ id: SectionID) throws -> Effect {
    guard let old = try sections[id] else { return Effect() }
    // Pictures that were in view must not vanish into a folded section.
    if !old.isFolded, try sections.pictureCount(of: old) > 0,
      let previous = try sections.section(before: old.key, in: old.gallery)
    {
      try setFolded(false, [previous.id])
    }
    try sections.delete(id)
    library.changed.outlines.insert(old.gallery.rawValue)
    return Effect(inverse: .putSection(old))
  }

  func trash(_ id: SectionID) throws -> Effect {
    guard let section = try sections[id] else { return Effect() }
    let trashing = try library.trashEdits.trash(library.order.pictures(in: section))
    return Effect([trashing, try dissolve(id)])
  }

  /// A heading that still exists keeps its name and its folding.
  func put(_ wanted: Section) throws -> Effect {
    let current = try sections[wanted.id]
    guard current?.key != wanted.key, try library.galleries.lifecycle(of: wanted.gallery) != nil
    else { return Effect() }
    var section = current ?? wanted
    section.key = try library.order.freeKey(at: wanted.key, in: wanted.gallery)
    try save(section)
    return Effect(
      inverse: current.map(Edit.putSection) ?? .dissolveSection(wanted.id), section: wanted.id)
  }

  private func save(_ section: Section) throws {
    try sections.save(section)
    library.changed.outlines.insert(section.gallery.rawValue)
  }

  private func freeName(in gallery: GalleryID) throws -> String {
    let taken = Set(try sections.all(in: gallery).map(\.name))
    var number = taken.count + 1
    while taken.contains(tr("Section \(number)")) { number += 1 }
    return tr("Section \(number)")
  }

  private static func tidied(_ name: String) throws -> String {
    let tidy = name.asOneLine
    guard !tidy.isEmpty else { throw LibraryError.emptySectionName }
    return tidy
  }
}
