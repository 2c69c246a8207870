extends Reference
# The WebSocket to Camscope's hub. It dials until one answers, and keeps within Godot's buffers.

signal opened
signal received(message)

# Godot's outgoing buffer holds 64 KiB, and Godot 3.2 cannot say how full it is. So each burst ends with a `sync`, and no
# more than this many bytes are sent ahead of the hub's answers.
const WINDOW_BYTES = 56 * 1024
# Godot also queues no more than 1,024 messages. Counting each as this many bytes more keeps below that.
const MESSAGE_COST = 128
const REDIAL_MSEC = 2000

var is_open := false

var _url: String
var _client := WebSocketClient.new()
var _dial_at_msec := 0
var _outbox := []
var _sent_bytes := 0
var _synced_bytes := 0


func _init(url: String) -> void:
	_url = url
	_client.connect("connection_established", self, "_on_opened")
	_client.connect("connection_closed", self, "_on_closed")
	_client.connect("connection_error", self, "_on_closed")
	_client.connect("data_received", self, "_on_data")


# How many messages wait for room.
func backlog() -> int:
	return _outbox.size()


func send(message: Dictionary) -> void:
	if not is_open:
		return
	var bytes := JSON.print(message).to_utf8()
	if bytes.size() + MESSAGE_COST > WINDOW_BYTES:
		push_warning("Camscope: a %s of %d bytes does not fit Godot's buffer." % [message.type, bytes.size()])
	else:
		_outbox.append(bytes)


func poll() -> void:
	if _client.get_connection_status() != NetworkedMultiplayerPeer.CONNECTION_DISCONNECTED:
		_client.poll()
	elif OS.get_ticks_msec() >= _dial_at_msec:
		_dial_at_msec = OS.get_ticks_msec() + REDIAL_MSEC
		_client.connect_to_url(_url)


func flush() -> void:
	if not is_open or not _client.get_peer(1).is_connected_to_host():
		return
	var peer := _client.get_peer(1)
	var before := _sent_bytes
	while _outbox and _sent_bytes - _synced_bytes + _outbox[0].size() + MESSAGE_COST <= WINDOW_BYTES:
		_sent_bytes += _outbox[0].size() + MESSAGE_COST
		peer.put_packet(_outbox.pop_front())
	if _sent_bytes > before:
		peer.put_packet(JSON.print({"type": "sync", "id": _sent_bytes}).to_utf8())
		_client.poll()


# Waits, for no longer than this, until the hub has everything.
func close(patience_msec: int) -> void:
	var deadline := OS.get_ticks_msec() + patience_msec
	while is_open and (_outbox or _synced_bytes < _sent_bytes) and OS.get_ticks_msec() < deadline:
		flush()
		poll()
		OS.delay_msec(1)
	_client.disconnect_from_host()


func _on_opened(_protocol: String) -> void:
	is_open = true
	emit_signal("opened")


func _on_closed(_was_clean := false) -> void:
	var was_open := is_open
	is_open = false
	_outbox.clear()
	_sent_bytes = 0
	_synced_bytes = 0
	# No hub is left to resume a game that it paused.
	if was_open:
		emit_signal("received", {"type": "release"})


func _on_data() -> void:
	var message = parse_json(_client.get_peer(1).get_packet().get_string_from_utf8())
	if not message is Dictionary:
		return
	if message.get("type") == "synced":
		_synced_bytes = int(message.id)
	else:
		emit_signal("received", message)
