import GLibBridge
import GalleryModel
import Texts

/// Keeps the queries of smart galleries pointing at the tags and galleries that they named.
struct SavedQueries {
  let library: Transaction

  /// Makes a change to the names or the nesting of galleries, and mends the terms that it breaks.
  /// With a `name`, the change concerns only galleries of that name.
  func followingGalleries(named name: String = "", _ change: () throws -> Effect) throws -> Effect {
    let terms = try library.galleries.smart().flatMap { QueryToken.all(in: $0.query ?? "") }
    let isConcerned = terms.contains {
      $0.field == .in && $0.value.trimmed.caseFolded.hasSuffix(name.caseFolded)
    }
    guard isConcerned else { return try change() }
    let before = try library.galleries.tree()
    let effect = try change()
    let after = try library.galleries.tree()
    let mending = try rewrite(.in) { name in
      let meant = before.queried(by: name).map(\.id)
      guard meant.count == 1, after.queried(by: name).map(\.id) != meant else { return name }
      return after.path(of: meant[0])
    }
    // The inverse mends the terms too, and only then are they given their old spelling.
    return Effect([mending, effect])
  }

  func followTag(_ old: String, to new: String) throws -> Effect {
    try rewrite(.tag) { $0.asTagName.caseFolded == old.caseFolded ? new : $0 }
  }

  private func rewrite(_ field: QueryToken.Field, _ newValue: (String) -> String) throws -> Effect {
    let steps = try library.galleries.smart().map { gallery in
      let query = QueryToken.rewriting(field, in: gallery.query ?? "", by: newValue)
      return try library.galleryEdits.setQuery(query, of: gallery.id)
    }

    return Effect(steps)
  }
}

extension GalleryTree {
  /// The galleries that `in:` may mean. Letter case counts only if it tells galleries apart.
  package func queried(by name: String) -> [Gallery] {
    let exact = matches(of: name.trimmed)
    return exact.isEmpty ? matches(of: name.trimmed, normalized: \.caseFolded) : exact
  }
}
