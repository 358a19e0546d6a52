import Localization
import Observation

/// Messages that wait for a view to take them. Models post here, and so never call a view.
@MainActor @Observable
package final class Inbox<Message> {
  private var waiting: [Message] = []
  private let fallback: Inbox?
  @ObservationIgnored private var isClosed: Bool = false

  /// Once the inbox is closed, its messages go to `fallback`.
  init(forwardingTo fallback: Inbox? = nil) {
    self.fallback = fallback
  }

  package func post(_ message: Message) {
    if isClosed { fallback?.post(message) } else { waiting.append(message) }
  }

  /// The oldest first.
  package func takeAll() -> [Message] {
    let messages = waiting
    if !messages.isEmpty { waiting = [] }
    return messages
  }

  func close() {
    isClosed = true
    for message in takeAll() { post(message) }
  }
}
