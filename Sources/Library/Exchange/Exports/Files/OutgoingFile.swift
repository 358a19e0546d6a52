import DecoderProtocol
import GalleryModel
import Imaging
import PixelGeometry

/// A file that is ready to be written.
struct OutgoingFile: Sendable {
  enum Content {
    case bytes([UInt8])
    case copy(of: Original, patches: [Patch])
  }

  let content: Content
  let fileExtension: String
  let size: PixelSize
  /// The labels as XMP, to lie beside a file that cannot take them.
  var sidecar: String?
  var remarks: Set<ExportReport.Remark> = []

  var byteCount: Int {
    switch content {
    case .bytes(let bytes): bytes.count
    case .copy(let original, _): original.byteCount
    }
  }
}

extension OutgoingFile {
  init(_ encoded: FileConverter.Encoded, as format: PictureFormat) {
    self.init(
      content: .bytes(encoded.bytes), fileExtension: format.fileExtension, size: encoded.size,
      sidecar: encoded.sidecar)
  }
}
