import GalleryModel

/// Finds a few pictures among which all of a query's results must be, from the database's indexes alone. The query
/// then reads and tests only those. Each method gives nil where there would be more than `limit`.
struct Narrowing {
  let library: Snapshot
  let tree: GalleryTree
  let limit: Int

  /// For a term that is not negated.
  func candidates(for condition: Query.Condition) throws -> [PictureID]? {
    switch condition {
    case .tag(let name): try pictures(taggedWith: library.tags[name].map { [$0] } ?? [])
    case .gallery(let name): try pictures(within: tree.queried(by: name))
    default: nil
    }
  }

  /// For plain words, which a picture must all hold unless it is among the `subjects` that show them.
  func candidates(for words: [WordSources], subjects: [OriginalID]) throws -> [PictureID]? {
    guard !words.isEmpty, let showing = try pictures(of: subjects) else { return nil }
    // Words that only texts can hold are sought together, since two common ones may make a rare pair.
    let textOnly = words.filter(\.isEmpty).map(\.words)
    if let holding = try library.trigrams.candidates(for: textOnly, limit: limit) {
      return holding + showing
    }
    for sources in words where !sources.isEmpty {
      if let holding = try candidates(for: sources) { return holding + showing }
    }
    return nil
  }

  func pictures(of originals: [OriginalID]) throws -> [PictureID]? {
    originals.count > limit ? nil : try library.batches.copies(of: originals)
  }

  private func candidates(for sources: WordSources) throws -> [PictureID]? {
    guard let inTexts = try library.trigrams.candidates(for: [sources.words], limit: limit),
      let inGalleries = try pictures(within: sources.galleries),
      let tagged = try pictures(taggedWith: sources.tags),
      let lettered = try pictures(of: sources.lettered)
    else { return nil }
    return inTexts + inGalleries + tagged + lettered
  }

  private func pictures(taggedWith tags: [TagTable.StoredTag]) throws -> [PictureID]? {
    var originals: [OriginalID] = []
    for tag in tags where originals.count <= limit {
      originals += try library.tags.originals(of: tag, limit: limit + 1)
    }
    return try pictures(of: originals)
  }

  private func pictures(within roots: [Gallery]) throws -> [PictureID]? {
    var ids: [PictureID] = []
    for gallery in roots.lazy.flatMap({ tree.subtree(of: $0.id) }) {
      guard ids.count + gallery.count <= limit else { return nil }
      ids += try library.pictures.ids(in: gallery.id)
    }
    return ids
  }
}
