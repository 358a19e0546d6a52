/// The pictures that were last put on the clipboard, by any window.
@MainActor
final class CopiedPictures {
  var transfer: Transfer?
}
