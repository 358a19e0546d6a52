import GalleryModel
import GalleryStore
import Importing
import Texts

/// A gallery as a file describes it.
package struct ForeignGallery: Sendable {
  package struct Entry: Sendable {
    package var plan: ImportPlan
    /// Nil leaves the title to the import.
    package var title: String?
    package var note: String = ""
    /// The placeholder's shape, until the picture has been measured.
    package var aspectRatio: Float?
  }

  package var name: String
  /// Whether the other application had it among its deleted galleries.
  package var isDeleted: Bool = false
  package var entries: [Entry] = []

  init(name: String, plans: [ImportPlan] = []) {
    self.name = name
    entries = plans.map { Entry(plan: $0) }
  }
}

extension ForeignGallery {
  /// Makes the galleries, with a `loading` row for each picture. The effect's gallery is the first
  /// that is not in the trash.
  package static func save(_ galleries: [ForeignGallery], in library: Transaction) throws -> Effect
  {
    var steps: [Effect] = []
    var firstLive: GalleryID?
    for gallery in galleries {
      let name = gallery.name.asOneLine.shortened(to: 255)
      let creation = try library.apply(.createGallery(name: name.isEmpty ? nil : name, before: nil))
      guard let id = creation.gallery else { continue }
      let arrivals = try gallery.entries.map { try $0.arrival() }
      steps += [creation, try library.apply(.add(arrivals, to: Destination(id)))]
      if gallery.isDeleted {
        steps.append(try library.apply(.trashGallery(id)))
      } else {
        firstLive = firstLive ?? id
      }
    }
    var effect = Effect(steps)
    effect.gallery = firstLive
    return effect
  }
}

extension ForeignGallery.Entry {
  /// The file's own texts are kept whole, even those that are longer than a user may type.
  fileprivate func arrival() throws -> Arrival {
    var arrival = try plan.arrival()
    let automatic = arrival.texts
    if let title = title?.asOneLine, !title.isEmpty { arrival.texts.title = title }
    arrival.texts.note = note
    arrival.isDescribed = arrival.texts != automatic
    arrival.aspectRatio = aspectRatio ?? arrival.aspectRatio
    return arrival
  }
}
