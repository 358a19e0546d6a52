// The other side of a drag, for the tests: a plain GTK window that is a source and a target.
//
//     salon-peer [--move-only] [--offer TYPE TEXT]... [FILE]...
//
// A drag from it carries the texts or the files. It prints a line for each file that is dropped on it,
// and one when its own drag has ended.
import CGtk

func report(_ line: String) {
  _ = write(STDOUT_FILENO, line + "\n", line.utf8.count + 1)
}

func connect<Handler>(_ object: OpaquePointer?, _ signal: String, _ handler: Handler) {
  g_signal_connect_data(
    UnsafeMutableRawPointer(object), signal, unsafeBitCast(handler, to: GCallback.self), nil, nil,
    GConnectFlags(rawValue: 0))
}

func content(ofFiles paths: [String]) -> UnsafeMutablePointer<GdkContentProvider>? {
  var list: UnsafeMutablePointer<GSList>?
  for path in paths {
    list = g_slist_append(list, UnsafeMutableRawPointer(g_file_new_for_path(path)))
  }
  var value = GValue()
  g_value_init(&value, gdk_file_list_get_type())
  g_value_set_boxed(&value, list)
  return gdk_content_provider_new_for_value(&value)
}

func makeSource(from words: [String]) -> OpaquePointer? {
  var rest = words[...]
  let isMoveOnly = rest.first == "--move-only"
  if isMoveOnly { rest.removeFirst() }
  var offers: [UnsafeMutablePointer<GdkContentProvider>?] = []
  while rest.first == "--offer" {
    rest.removeFirst()
    let type = rest.removeFirst()
    let text = rest.removeFirst()
    offers.append(
      gdk_content_provider_new_for_bytes(type, g_bytes_new(text, gsize(text.utf8.count))))
  }
  if !rest.isEmpty { offers.append(content(ofFiles: Array(rest))) }

  let source = gtk_drag_source_new()
  let both = GdkDragAction(GDK_ACTION_COPY.rawValue | GDK_ACTION_MOVE.rawValue)
  gtk_drag_source_set_actions(source, isMoveOnly ? GDK_ACTION_MOVE : both)
  gtk_drag_source_set_content(source, gdk_content_provider_new_union(&offers, gsize(offers.count)))
  let didEnd: @convention(c) (gpointer?, gpointer?, gboolean) -> Void = { _, _, mustDelete in
    report(mustDelete == 0 ? "kept" : "told to delete")
  }
  connect(source, "drag-end", didEnd)
  return source
}

func reportFiles(in value: UnsafePointer<GValue>?) {
  var link = g_value_get_boxed(value)?.assumingMemoryBound(to: GSList.self)
  while let entry = link?.pointee {
    let file = OpaquePointer(entry.data)
    let path = g_file_get_path(file).map { String(cString: $0) } ?? ""
    let hash = g_file_load_bytes(file, nil, nil, nil).flatMap {
      g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, $0)
    }
    report("\(path) \(hash.map { String(cString: $0) } ?? "unreadable")")
    link = entry.next
  }
}

func makeTarget() -> OpaquePointer? {
  let target = gtk_drop_target_new(gdk_file_list_get_type(), GDK_ACTION_COPY)
  let didDrop: @convention(c) (gpointer?, UnsafePointer<GValue>?) -> gboolean = { _, value in
    reportFiles(in: value)
    return 1
  }
  connect(target, "drop", didDrop)
  return target
}

gtk_init()
let label: UnsafeMutablePointer<GtkWidget>? = gtk_label_new("peer")
gtk_widget_add_controller(label, makeSource(from: Array(CommandLine.arguments.dropFirst())))
gtk_widget_add_controller(label, makeTarget())
let window: UnsafeMutablePointer<GtkWindow>? = UnsafeMutablePointer(OpaquePointer(gtk_window_new()))
gtk_window_set_title(window, "peer")
gtk_window_set_child(window, label)
gtk_window_present(window)
g_main_loop_run(g_main_loop_new(nil, 0))
