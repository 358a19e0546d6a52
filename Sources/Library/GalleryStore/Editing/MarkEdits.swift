import GalleryModel
import Texts

/// The edits of stars, flags and tags.
struct MarkEdits {
  let library: Transaction

  private var tags: TagTable { library.tags }

  func mark(_ ids: [PictureID], with changes: [MarkChange]) throws -> Effect {
    let originals = try library.pictures.originals(of: ids)

    return try remark(changes.map { Marking(originals, $0) }, showing: ids)
  }

  func remark(_ markings: [Marking], showing ids: [PictureID] = []) throws -> Effect {
    let inverses = try markings.flatMap(apply).filter { !$0.originals.isEmpty }
    guard !inverses.isEmpty else { return Effect() }
    return Effect(inverse: .remark(inverses.reversed(), showing: ids), pictures: ids)
  }

  /// Adds marks that come with a picture. Stars or a flag that its original has already stay.
  @discardableResult
  func adopt(_ marks: Marks, for id: PictureID) throws -> Effect {
    guard !marks.isEmpty, let original = try library.pictures.original(of: id),
      let own = try library.originals.ratings(of: [original]).first?.marks
    else { return Effect() }
    var changes = marks.tags.map(MarkChange.tag)
    if own.stars == 0 { changes.append(.stars(marks.stars)) }
    if own.flag == .unflagged { changes.append(.flag(marks.flag)) }
    return try remark(changes.map { Marking([original], $0) })
  }

  func renameTag(_ name: String, to wanted: String) throws -> Effect {
    let new = try Self.tidied(wanted)
    guard let tag = try tags[name], tag.name != new else { return Effect() }
    let originals = try tags.originals(of: tag)
    if let other = try tags[new], other.id != tag.id {
      let merging = [Marking(originals, .tag(other.name)), Marking(originals, .untag(tag.name))]
      return Effect([
        try library.savedQueries.followTag(tag.name, to: other.name), try remark(merging),
      ])
    }
    try tags.rename(tag, to: new)
    noteChange(of: originals)
    let renaming = Effect(inverse: .renameTag(new, to: tag.name))
    return Effect([try library.savedQueries.followTag(tag.name, to: new), renaming])
  }

  func deleteTag(_ name: String) throws -> Effect {
    guard let tag = try tags[name] else { return Effect() }
    return try remark([Marking(tags.originals(of: tag), .untag(tag.name))])
  }

  /// Returns the markings that take it back.
  private func apply(_ marking: Marking) throws -> [Marking] {
    let tags = tags
    switch marking.change {
    case .stars(let stars):
      return try rate(
        marking, current: { .stars($0.stars) },
        set: { try library.originals.setStars(stars, of: $0) })
    case .flag(let flag):
      return try rate(
        marking, current: { .flag($0.flag) }, set: { try library.originals.setFlag(flag, of: $0) })
    case .tag(let name):
      let tag = try tags.findOrInsert(Self.tidied(name))
      let tagged = try tags.add(tag, to: marking.originals)
      try tags.deleteIfUnused(tag)
      noteChange(of: tagged)
      return [Marking(tagged, .untag(tag.name))]
    case .untag(let name):
      guard let tag = try tags[name] else { return [] }
      let untagged = try tags.remove(tag, from: marking.originals)
      try tags.deleteIfUnused(tag)
      noteChange(of: untagged)
      return [Marking(untagged, .tag(tag.name))]
    }
  }

  /// `current` gives the change that would set what an original has now.
  private func rate(
    _ marking: Marking, current: (Marks) -> MarkChange, set: ([OriginalID]) throws -> Void
  ) throws -> [Marking] {
    var earlier: [MarkChange: [OriginalID]] = [:]
    for (id, marks) in try library.originals.ratings(of: marking.originals)
    where current(marks) != marking.change {
      earlier[current(marks), default: []].append(id)
    }
    try set(earlier.values.flatMap { $0 })

    return earlier.map { Marking($1, $0) }
  }

  /// SQLite does not report changes to a table without a rowid, such as `taggings`.
  func noteChange(of originals: [OriginalID]) {
    if !originals.isEmpty { library.changed.hasTagChanges = true }
    for original in originals { library.changed.originals.insert(original.rawValue) }
  }

  private static func tidied(_ name: String) throws -> String {
    let tidy = name.asTagName
    guard !tidy.isEmpty else { throw LibraryError.emptyTag }
    return tidy
  }
}
