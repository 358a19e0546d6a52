import GalleryModel

/// The edits that change a picture's lifecycle and can be undone.
struct TrashEdits {
  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  func trash(_ ids: [PictureID]) throws -> Effect {
    try hide(ids) { $0.state == .loading ? .cancelled : .trashed }
  }

  /// A copy that has become the last of its picture goes to the trash, where it can be seen.
  func undoCopies(_ ids: [PictureID]) throws -> Effect {
    let copies = Set(ids)
    var hasOtherCopy: [String: Bool] = [:]
    return try hide(ids) { status in
      guard let sha256 = status.sha256 else { return .trashed }
      let isReplaceable =
        try hasOtherCopy[sha256]
        ?? pictures.sharing(original: sha256).contains {
          !copies.contains($0.id) && [.live, .trashed].contains($0.lifecycle)
        }
      hasOtherCopy[sha256] = isReplaceable
      return isReplaceable ? .undone : .trashed
    }
  }

  func restore(_ ids: [PictureID]) throws -> Effect {
    var fromTrash: [PictureID] = []
    var redoneCopies: [PictureID] = []
    var galleries: Set<GalleryID> = []
    for id in ids {
      guard let old = try pictures.status(of: id), old.lifecycle != .live else { continue }
      try pictures.setLifecycle(.live, of: id, now: library.now)
      if old.lifecycle == .undone { redoneCopies.append(id) } else { fromTrash.append(id) }
      galleries.insert(old.gallery)
    }
    // A picture needs its gallery, so that comes back with it.
    var steps = try galleries.map { try library.galleryEdits.restore($0, evenIfPurged: true) }
    if !fromTrash.isEmpty { steps.append(Effect(inverse: .trash(fromTrash), pictures: fromTrash)) }
    if !redoneCopies.isEmpty {
      steps.append(Effect(inverse: .undoCopies(redoneCopies), pictures: redoneCopies))
    }
    return Effect(steps)
  }

  /// Gives each live picture among `ids` the lifecycle that `choose` picks for it.
  private func hide(_ ids: [PictureID], choose: (PictureTable.Status) throws -> Lifecycle) throws
    -> Effect
  {
    let hidden = try ids.filter { id in
      guard let status = try pictures.status(of: id), status.lifecycle == .live else {
        return false
      }
      try pictures.setLifecycle(choose(status), of: id, now: library.now)
      return true
    }
    return Effect(inverse: hidden.isEmpty ? .nothing : .restore(hidden), pictures: hidden)
  }
}
