import DragDrop
import Exchange
import Importing
import Posix

/// A finished export, and the source of a drag of it. Other applications get the file itself, which is the
/// user's own.
@MainActor
package final class ExportedFile: DragInteractionDelegate {
  package let path: FilePath
  package let format: ExportFormat
  /// The frame of the view that it is dragged from.
  package var bounds: @MainActor () -> Rect = { Rect(x: 0, y: 0, width: 0, height: 0) }
  private let portal: PortalTransfers

  init(path: FilePath, format: ExportFormat, portal: PortalTransfers) {
    self.path = path
    self.format = format
    self.portal = portal
  }

  package func dragInteraction(
    _ interaction: DragInteraction, itemsForBeginning session: DragSession
  ) -> [DragItem] {
    let provider = ItemProvider()
    provider.register(ItemProvider.uriListType) { [path] in path.uriList }
    for type in OfferType.portalKeys where portal.isAvailable && !format.isFolder {
      provider.register(type) { [portal, path] in try await Array(portal.key(for: [path]).utf8) }
    }
    return [DragItem(named: path.name, provider: provider, localObject: self, sourceID: nil)]
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
  ) -> DragPreview? {
    let frame = bounds()
    return DragPreview(
      frame: frame,
      parameters: DragPreviewParameters(
        name: path.name, in: frame, inset: 0, height: frame.height, isMirrored: false))
  }

  package func dragInteraction(
    _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
  ) -> Bool { false }
}
