import DragDrop
import GalleryModel
import Importing
import Localization
import Observation
import Texts

/// The search field, or a button that opens it, as a destination. A picture finds its like, a colour finds
/// that colour, and other text is searched for. Nothing is imported.
@MainActor
@Observable
package final class SearchTarget: DropInteractionDelegate {
  private static let longestText: Int = 200

  package let interaction: DropInteraction = DropInteraction()
  package private(set) var isHovered: Bool = false

  private let likeness: LikenessCommands
  private let colors: ColorCommands
  private let hint: DropHint

  init(likeness: LikenessCommands, colors: ColorCommands, hint: DropHint) {
    self.likeness = likeness
    self.colors = colors
    self.hint = hint
    interaction.delegate = self
  }

  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures || Self.isColor(drop)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    if !isHovered { isHovered = true }
    hint.show(
      Self.isColor(drop)
        ? tr("Find pictures with this colour") : tr("Find pictures like this, and add nothing"))
    return DropProposal(.copy, prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    leave()
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    leave()
    if let swatch = drop.firstItem?.localObject as? SwatchDrag {
      colors.find(swatch.color)
    } else if let id = drop.firstPictureID {
      likeness.find(like: id)
    } else {
      drop.loadOffer { [self] offer in
        do {
          try await search(for: offer)
        } catch {
          likeness.editor.notices.post(Notice(tr("Nothing was looked for."), because: error))
        }
      }
    }
  }

  private static func isColor(_ drop: DropSession) -> Bool {
    drop.offeredTypes.contains(SwatchDrag.colorType)
  }

  private func leave() {
    isHovered = false
    hint.show(nil)
  }

  private func search(for offer: ItemProvider) async throws {
    if offer.registeredTypes.contains(SwatchDrag.colorType),
      let color = SwatchDrag.color(in: try await offer.loadData(SwatchDrag.colorType))
    {
      return colors.find(color)
    }
    let (plans, text) = try await likeness.importer.read(offer)
    guard plans.isEmpty else { return likeness.find(likeFirstOf: plans) }
    guard let words = text?.prefix(Self.longestText).asOneLine, !words.isEmpty else {
      throw GestureError.emptyDrop
    }
    if words.first == "#", let color = UInt32(hexCode: words) { return colors.find(color) }
    if !likeness.finding.isOpen { likeness.finding.open(everywhere: true) }
    likeness.finding.setText(words)
  }
}
