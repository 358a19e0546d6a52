import Exchange
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Posix
import Texts

/// Starts the hand-outs of one window, and reports their failures there.
@MainActor
package struct HandOuts {
  let reader: LibraryReader
  let decoders: DecoderPool
  let portal: PortalTransfers
  let notices: Inbox<Notice>

  func begin(givingOriginals: Bool = false) -> HandOut {
    HandOut(
      reader: reader, decoders: decoders, portal: portal, notices: notices,
      givesOriginals: givingOriginals)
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

  /// Writes a picture's untouched original where the user has chosen, and says how that went.
  package func save(_ original: Original, to uri: String) async {
    do {
      guard let path = FileURI.path(of: uri) else {
        throw GestureError.notLocal(uri: uri.withoutLogin)
      }
      let exporter = Exporter(location: reader.location, decoders: decoders)
      try await exporter.save(original, to: path)
      notices.post(Notice(tr("The original was saved as “\(path.name.shortened(to: 40))”.")))
    } catch {
      notices.post(Notice(tr("The original was not saved."), because: error))
    }
  }
}
