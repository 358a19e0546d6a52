import GalleryModel

/// What a grid can show, and what can be done with it there. Ask for a capability rather than for a
/// case, so that a new kind of source needs only its answers here.
package enum Source: Hashable, Sendable {
  case gallery(GalleryID)
  case trash
  case shelf
  case search(String)

  /// The gallery whose own order it shows, if it does.
  package var gallery: GalleryID? {
    if case .gallery(let id) = self { id } else { nil }
  }

  /// Whether the order is the user's.
  package var canReorder: Bool { gallery != nil }

  /// Where dropped pictures go. Nil if it takes no drops.
  var dropContainer: Destination.Container? { gallery.map { .gallery($0) } }

  package var acceptsDrops: Bool { dropContainer != nil }

  /// Whether the source's pictures are in the trash, and so can be restored or purged, but not
  /// trashed.
  package var holdsTrash: Bool { self == .trash }

  package var isSearch: Bool {
    if case .search = self { true } else { false }
  }
}
