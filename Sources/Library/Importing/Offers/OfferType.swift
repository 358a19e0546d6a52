import GalleryModel
import Texts

/// The MIME types of a drop or a paste that Salon knows.
package enum OfferType {
  package static let uriList: String = "text/uri-list"
  package static let copiedFiles: String = "x-special/gnome-copied-files"
  package static let html: String = "text/html"
  /// Pairs of lines: a URL and its title. For a picture in a link, it is the link's.
  static let mozURL: String = "text/x-moz-url"
  /// A URL and its title, on two lines. Older browsers offer nothing else for a link.
  static let netscapeURL: String = "_NETSCAPE_URL"
  /// Firefox's URL and name of the picture itself.
  static let promiseURL: String = "application/x-moz-file-promise-url"
  static let promiseName: String = "application/x-moz-file-promise-dest-filename"
  /// Where Firefox repeats what a page's script put in the drag.
  static let pageData: String = "application/x-moz-custom-clipdata"
  /// The origin of the page that Chromium's drag comes from.
  static let taint: String = "chromium/x-renderer-taint"

  /// A key that the desktop portal exchanges for the files of a sandboxed application.
  package static let portalKeys: [String] = [
    "application/vnd.portal.filetransfer", "application/vnd.portal.files",
  ]
  /// The page that something was copied from.
  static let pages: [String] = ["text/x-moz-url-priv", "chromium/x-source-url"]
  package static let plainText: [String] = [
    "text/plain;charset=utf-8", "UTF8_STRING", "text/plain",
  ]

  /// Chromium's untouched bytes. On Wayland the type has a `name` parameter.
  static func isOriginalBytes(_ type: String) -> Bool { type.hasPrefix("application/octet-stream") }

  /// Bytes that the source may have encoded anew.
  static func isPicture(_ type: String) -> Bool {
    PictureFormat.allCases.contains { $0.mimeType == type }
      || ["image/heif", "image/x-bmp", "image/jpg", "image/apng"].contains(type)
  }

  /// Whether a browser made the drag from a page's content.
  static func marksWebContent(_ type: String) -> Bool {
    [taint, pageData, promiseURL, "text/_moz_htmlcontext", "chromium/x-web-custom-data"].contains(
      type)
  }

  /// The encoding of a text type's payload, in an offer of `types`. Mozilla's types are UTF-16LE.
  /// Only Chromium on Wayland sends `mozURL` as UTF-8, and it is known by what else it offers:
  /// Firefox adds more types of Mozilla's, Qt a URI list, and Chromium on X11 a drag ID.
  static func encoding(of type: String, among types: [String]) -> TextEncoding {
    guard isMozillas(type) else { return .utf8 }
    let isChromiumOnWayland =
      types.filter(isMozillas) == [mozURL] && types.contains("text/plain;charset=utf-8")
      && !types.contains(uriList) && !types.contains("chromium/x-drag-id")
    return isChromiumOnWayland ? .utf8 : .utf16LittleEndian
  }

  private static func isMozillas(_ type: String) -> Bool {
    ["text/x-moz-", "text/_moz_", "application/x-moz-"].contains(where: type.hasPrefix)
  }

  /// Whether a drop of these types is worth reading.
  package static func mayHoldPictures(_ types: [String]) -> Bool {
    let known =
      [uriList, copiedFiles, html, mozURL, netscapeURL, promiseURL] + portalKeys + plainText
    return types.contains { known.contains($0) || isOriginalBytes($0) || isPicture($0) }
  }

  /// The most bytes that are read of a type.
  package static func limit(for type: String) -> Int {
    isOriginalBytes(type) || isPicture(type) ? Limits.carriedBytes : Limits.textBytes
  }
}
