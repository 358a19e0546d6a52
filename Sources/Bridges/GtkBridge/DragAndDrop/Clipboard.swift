import CGtkShim
import DragDrop

/// The desktop's clipboard, read and written through item providers as a drag is.
@MainActor
package final class Clipboard {
  private let policy: TransferPolicy
  private var written: ItemProvider?

  private var clipboard: OpaquePointer? { gdk_display_get_clipboard(gdk_display_get_default()) }

  package init(policy: TransferPolicy) {
    self.policy = policy
  }

  package func write(_ provider: ItemProvider) {
    written = provider
    let content: UnsafeMutablePointer<GdkContentProvider>? = ContentTransfer.content(for: provider)
    gdk_clipboard_set_content(clipboard, content)
    g_object_unref(content)
  }

  package func write(text: String) {
    written = nil
    gdk_clipboard_set_text(clipboard, text)
  }

  /// Returns the provider that was last written, if the clipboard still holds it, and otherwise one
  /// that loads from the application that owns the clipboard.
  package func read() -> ItemProvider {
    let types: [String] = ContentTransfer.types(in: gdk_clipboard_get_formats(clipboard))
    if let written, gdk_clipboard_is_local(clipboard) != 0,
      types.contains(ContentTransfer.privateType)
    {
      return written
    }
    let provider = ItemProvider()
    for type in types {
      provider.register(type) { [self] in
        try await ContentTransfer.read(type, ofClipboard: clipboard, policy: policy)
      }
    }
    return provider
  }
}
