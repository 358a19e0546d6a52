import GalleryModel

/// The edits that change a picture's lifecycle and can be undone.
struct TrashEdits {
  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  func trash(_ ids: [PictureID]) throws -> Effect {
    try library.longWrite.begin(.trashing, steps: ids.count)
    var hidden = PictureSet()
    try library.longWrite.forEachPage(of: Self.inTableOrder(ids)) { page in
      for id in try library.batches.trash(page, now: library.now) { hidden.insert(id) }
    }
    return Self.effect(ofHiding: hidden.ordered(as: ids))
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
    let sorted = Self.inTableOrder(ids)
    var galleries: Set<GalleryID> = []
    func revive(undone: Bool) throws -> [PictureID] {
      var revived = PictureSet()
      try library.longWrite.forEachPage(of: sorted) { page in
        for (id, gallery) in try library.batches.revive(page, undone: undone) {
          revived.insert(id)
          galleries.insert(gallery)
        }
      }
      return revived.ordered(as: ids)
    }
    try library.longWrite.begin(.restoring, steps: 2 * ids.count)
    let redoneCopies = try revive(undone: true)
    let fromTrash = try revive(undone: false)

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
    return Self.effect(ofHiding: hidden)
  }

  /// So that each page of the table is written once.
  private static func inTableOrder(_ ids: [PictureID]) -> [PictureID] {
    ids.sorted { $0.rawValue < $1.rawValue }
  }

  private static func effect(ofHiding hidden: [PictureID]) -> Effect {
    Effect(inverse: hidden.isEmpty ? .nothing : .restore(hidden), pictures: hidden)
  }
}
