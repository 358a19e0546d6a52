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
    /// Only shapes the placeholder.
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

extension Library {
  /// Makes the galleries and saves their pictures' places, all or nothing. The pictures are then loading.
  package func add(_ galleries: [ForeignGallery]) throws -> Effect {
    try write {
      var (steps, first): ([Effect], GalleryID?) = ([], nil)
      for gallery in galleries {
        let name: String = gallery.name.withoutControlCharacters.trimmed
        let made: Effect = try apply(
          .createGallery(name: name.isEmpty ? nil : name.shortened(to: 255), before: nil))
        guard let id = made.gallery else { continue }
        let arrivals: [Arrival] = try gallery.entries.map { entry in
          var arrival: Arrival = try entry.plan.arrival()
          arrival.aspectRatio = entry.aspectRatio ?? arrival.aspectRatio
          return arrival
        }
        let added: Effect = try apply(.add(arrivals, to: id, before: nil))
        for (picture, entry) in zip(added.pictures, gallery.entries)
        where entry.title != nil || !entry.note.isEmpty {
          try apply(.describe(picture, title: entry.title, note: entry.note))
        }
        steps += [made, added]
        if gallery.isDeleted {
          steps.append(try apply(.trashGallery(id)))
        } else {
          first = first ?? id
        }
      }
      var effect = Effect(steps)
      effect.gallery = first
      return effect
    }
  }
}
