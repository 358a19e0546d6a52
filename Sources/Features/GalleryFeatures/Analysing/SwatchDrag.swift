import DragDrop
import Importing

/// The source of a drag of one colour. Painting programs get it as a colour, and others as its code.
@MainActor
package final class SwatchDrag: DragInteractionDelegate {
  /// Red, green, blue and alpha, as four 16-bit numbers in the machine's byte order. GTK and Qt both know it.
  static let colorType: String = "application/x-color"

  package let interaction: DragInteraction = DragInteraction()
  /// `0xRRGGBB`.
  package var color: UInt32 = 0
  /// The frame of the view that it is dragged from.
  package var bounds: @MainActor () -> Rect = { .zero }

  package init() {
    interaction.delegate = self
  }

  /// Nil unless the bytes are of `colorType`.
  static func color(in bytes: [UInt8]) -> UInt32? {
    guard bytes.count == 8 else { return nil }
    let highByte = UInt16(1).littleEndian == 1 ? 1 : 0
    return [0, 2, 4].reduce(0) { $0 << 8 | UInt32(bytes[$1 + highByte]) }
  }

  package func dragInteraction(
    _ interaction: DragInteraction, itemsForBeginning session: DragSession
  ) -> [DragItem] {
    let provider = ItemProvider()
    // Each byte twice is the 16-bit value in either order.
    let channels = [16, 8, 0].map { UInt8(truncatingIfNeeded: color >> $0) } + [0xFF]
    provider.register(Self.colorType) { channels.flatMap { [$0, $0] } }
    for type in OfferType.plainText {
      provider.register(type) { [color] in Array(color.shownCode.utf8) }
    }
    return [DragItem(named: "", provider: provider, localObject: self, sourceID: nil)]
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
  ) -> DragPreview? {
    DragPreview(
      frame: bounds(), parameters: DragPreviewParameters(cornerRadius: 8, backgroundColor: color))
  }

  package func dragInteraction(
    _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
  ) -> Bool {
    false
  }
}
