import GalleryStore
import Imaging

extension ThumbnailCache {
  /// A library's cache. If it lies in the library's folder, it does not bring that folder back after
  /// it has been moved away.
  package init(location: LibraryLocation, decoders: DecoderPool) {
    let root = location.cache.isInside(location.root) ? location.root : nil
    self.init(directory: location.thumbnails, inside: root, decoders: decoders)
  }
}
