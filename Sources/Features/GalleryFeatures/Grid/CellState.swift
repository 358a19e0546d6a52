import DragDrop
import GalleryModel
import Localization
import Messages

/// Everything that one cell of the grid shows, but for its thumbnail's pixels.
package struct CellState: Equatable {
  /// What a cell shows in place of a picture.
  package enum Status: Equatable {
    /// The gap for something from another application.
    case arriving
    case loading(title: String, progress: Double?)
    /// The picture is loading, and its embedded preview shows meanwhile.
    case previewed
    /// The import failed, and can be retried.
    case failed(reason: String)
    /// The picture is in the library, but cannot be shown.
    case unreadable(reason: String)
  }

  /// What is drawn, as opposed to what is written.
  package struct Look: Equatable {
    package var geometry: CellGeometry = CellGeometry(captionHeight: 0)
    package var facts: PictureFacts?
    /// Fills the cell until the thumbnail is there.
    package var color: UInt32?
    package var isSelected: Bool = false
    package var dragState: CollectionCell.DragState = .none
    /// The number of pictures that would land here, if this is their gap.
    package var gapCount: Int = 0
    /// Whether this is the gap of a drag by keyboard, which shows the picture itself.
    package var isCarried: Bool = false
    package var isOnShelf: Bool = false
    /// Whether a drop would go to this picture or into this section.
    package var isTargeted: Bool = false
    package var isRejected: Bool = false
    /// The other pictures step back while the keyboard carries some.
    package var isDimmed: Bool = false
    /// Whether the picture is drawn faintly, behind a status.
    package var isFaint: Bool = false
    package var isGrey: Bool = false

    package init() {}
  }

  package struct Heading: Equatable {
    package let section: SectionID
    package let kind: Section.Kind
    /// Its number of pictures, in words.
    package let count: String
    package let isFolded: Bool
    package let canFold: Bool
    package let hasCursor: Bool
  }

  /// Nil for the gap of something from elsewhere.
  package var slot: SlotID?
  /// What assistive technology calls it, and its caption.
  package var name: String
  package var look: Look = Look()
  package var status: Status?
  /// Whether the status offers to retry, fetch or remove the picture.
  package var offersActions: Bool = true
  package var marks: Marks = Marks()
  /// The picture's position, if numbers are shown.
  package var number: Int?
  /// What stands under a page of the spreads or under a duplicate, in place of its title.
  var footnote: String?
  /// Nil unless the cell is a section's heading.
  package var heading: Heading?

  /// Whether nothing has gone wrong with its picture.
  package var awaitsPicture: Bool {
    switch status {
    case .failed, .unreadable: false
    default: true
    }
  }

  /// Has a loading cell show a preview of this shape, with no more than a small sign over it.
  package mutating func showPreview(of facts: PictureFacts) {
    look.facts = look.facts ?? facts
    if case .loading = status { status = .previewed }
  }

  /// What assistive technology says after its position.
  package var spokenDetail: String {
    guard let heading else { return marks.spoken }
    return heading.isFolded
      ? tr("Folded section, \(heading.count)") : tr("Section, \(heading.count)")
  }

  package var caption: String? {
    if let footnote { return footnote }
    let isPicture = status == nil && heading == nil && look.dragState == .none
    return look.geometry.captionHeight > 0 && isPicture ? name : nil
  }
}
