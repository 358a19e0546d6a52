import GalleryModel
import GalleryStore
import Imaging
import Posix

/// Starts the hand-outs of one window, and reports their failures there.
@MainActor
package struct HandOuts {
  let reader: LibraryReader
  let decoders: DecoderPool
  let portal: PortalTransfers
  let notices: Inbox<Notice>

  func begin() -> HandOut {
    HandOut(reader: reader, decoders: decoders, portal: portal, notices: notices)
  }

  /// A copy for another application to open. Nil if there is none.
  package func file(for id: PictureID) async -> FilePath? {
    do {
      return try await begin().file(for: id)
    } catch {
      notices.post(HandOut.notice(of: error))
      return nil
    }
  }
}
