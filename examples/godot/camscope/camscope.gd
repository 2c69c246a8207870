extends Node
# Camscope's client for Godot 3. As an autoload named Camscope, it sends the current 3D camera and the level, and lets
# the app pause, step, slow and tune the game. In a release build it does nothing.

const Link = preload("link.gd")
const Level = preload("level.gd")
const Tunables = preload("tunables.gd")

# The environment variable CAMSCOPE_URL takes its place.
const DEFAULT_URL = "ws://127.0.0.1:7420/agent"
# Past ten seconds of frames that the hub has not taken, further ones are dropped and counted.
const MOST_WAITING = 600
const LEVEL_USEC_A_FRAME = 1000
const EXIT_PATIENCE_MSEC = 500

# What the camera follows. By default it is the nearest moving body above the camera in the tree.
var target: Spatial
# The camera to send, if that is not the current one of the main viewport.
var camera: Camera
# Set it in the first scene if the game does not keep real time, as with --fixed-fps.
var simulated := false

var _link: Link
var _level: Level
var _tunables: Tunables
var _run := "%d-%d" % [OS.get_system_time_msecs(), OS.get_process_id()]

var _time := 0.0
var _last_usec := 0
var _scene_id := 0
var _camera_id := 0
var _values := {}
var _dropped := 0
var _is_cut := false
var _starts_again := false

var _is_paused := false
var _was_held := false
var _steps := 0
var _scale := 1.0
# What the game itself had set when the app took over.
var _own_pause := false
var _own_scale := 1.0


func _init() -> void:
	var url := OS.get_environment("CAMSCOPE_URL")
	_link = Link.new(url if url else DEFAULT_URL)
	_level = Level.new(_link)
	_tunables = Tunables.new(_link)


func _ready() -> void:
	set_process(OS.is_debug_build())
	if not OS.is_debug_build():
		return
	# It reads the camera after every other node has had its turn, and hears the app while the game is paused.
	set_process_priority(1 << 30)
	pause_mode = PAUSE_MODE_PROCESS
	_link.connect("opened", self, "_on_opened")
	_link.connect("received", self, "_obey")
	get_tree().connect("node_added", self, "_on_node_added")
	get_tree().connect("node_removed", _level, "remove")


# Plots a number or a vector, or shows a state, in this frame.
func value(name: String, value) -> void:
	_values[name] = Tunables.plain(value)


# Lets the app edit a property. `options` may have `min`, `max`, `step` and `unit`.
func tune(node: Node, property: String, options := {}) -> void:
	_tunables.add(node, property, options)


# Says that the camera jumps on purpose in this frame.
func cut() -> void:
	_is_cut = true


func mark(text := "") -> void:
	_link.send({"type": "mark", "time": _time, "text": text})


func _process(delta: float) -> void:
	var now := OS.get_ticks_usec()
	if not _is_paused or not get_tree().paused:
		_close_frame(delta, (now - _last_usec) / 1e6 if _last_usec else delta)
		_steps = int(max(0, _steps - 1))
	_last_usec = now
	_was_held = _is_paused
	_link.poll()
	if _is_paused:
		get_tree().paused = _steps == 0
	_link.flush()
	_level.send_some(LEVEL_USEC_A_FRAME)


func _exit_tree() -> void:
	_link.close(EXIT_PATIENCE_MSEC)


func _close_frame(delta: float, wall_delta: float) -> void:
	var scene := get_tree().current_scene
	if scene and scene.get_instance_id() != _scene_id:
		_starts_again = _scene_id != 0
		_scene_id = scene.get_instance_id()
		_time = 0.0
	# On a busy machine, Godot 3.2 gives a negative delta now and then. The frame's dt shows that, and its time must not.
	_time += max(0.0, delta)
	if _link.backlog() >= MOST_WAITING:
		_dropped += 1
	elif _link.is_open:
		_send_frame(delta, wall_delta)
	_values.clear()


func _send_frame(delta: float, wall_delta: float) -> void:
	var frame := {"type": "frame", "time": _time, "dt": delta, "wallDt": wall_delta, "timeScale": Engine.time_scale}
	frame.values = _values
	if _was_held:
		frame.held = true
	if _dropped:
		frame.dropped = _dropped
	if _starts_again:
		frame.clockRestart = _time
	var shown := camera if _is_there(camera) else get_viewport().get_camera()
	if shown:
		if shown.get_instance_id() != _camera_id:
			_is_cut = _is_cut or _camera_id != 0
			_camera_id = shown.get_instance_id()
			_tunables.add_exports(shown)
		frame.cameras = [_sample_of(shown)]
		var followed := target if _is_there(target) else _body_above(shown)
		if followed:
			frame.targets = [{"name": followed.name, "position": _centre_of(followed)}]
	_link.send(frame)
	_dropped = 0
	_is_cut = false
	_starts_again = false


func _sample_of(shown: Camera) -> Dictionary:
	# Unlike its global transform, this has a ClippedCamera's pull-in and the lens's offsets.
	var pose := shown.get_camera_transform()
	var is_rotation := abs(pose.basis.determinant()) > 0.5
	var size := shown.get_viewport().size
	var aspect := size.aspect() if size.y > 0 else 1.0
	var sample := {"name": shown.name, "position": pose.origin, "aspect": aspect, "near": shown.near, "far": shown.far}
	sample.rotation = pose.basis.get_rotation_quat() if is_rotation else Quat(NAN, NAN, NAN, NAN)
	sample.cut = _is_cut
	var to_height := 1.0 / aspect if shown.keep_aspect == Camera.KEEP_WIDTH else 1.0
	if shown.projection == Camera.PROJECTION_ORTHOGONAL:
		sample.orthoHeight = shown.size * to_height
	else:
		sample.fov = rad2deg(2 * atan(tan(deg2rad(shown.fov) / 2) * to_height))
	return sample


func _is_there(node) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func _body_above(node: Node) -> Spatial:
	while node and not (node is KinematicBody or node is RigidBody):
		node = node.get_parent()
	return node as Spatial


# A body's origin is often at its feet, where the floor would seem to hide it.
func _centre_of(body: Spatial) -> Vector3:
	for child in body.get_children():
		if child is CollisionShape:
			return child.global_transform.origin
	return body.global_transform.origin


func _on_node_added(node: Node) -> void:
	_level.add(node)
	# Before its first frame, so that the camera of a scene that loads again has its edits from the start.
	if node is Camera:
		_tunables.add_exports(node)


func _on_opened() -> void:
	var game: String = ProjectSettings.get_setting("application/config/name")
	# Godot's axes and units are the protocol's defaults.
	_link.send({"type": "hello", "name": game, "run": _run, "capabilities": ["time"], "simulated": simulated})
	_tunables.declare_all()
	_level.send_all(get_tree().root)


func _obey(order: Dictionary) -> void:
	match order.get("type"):
		"edit":
			_tunables.edit(order)
		"control":
			_steps = 0 if order.has("paused") else _steps
			_control(order.get("paused", _is_paused), order.get("scale", _scale))
		"step":
			_steps += int(order.count)
			_control(true, _scale)
		"release":
			_steps = 0
			_control(false, 1.0)
		"refused", "skipped":
			push_warning("Camscope: %s" % order.reason)


func _control(paused: bool, scale: float) -> void:
	if paused and not _is_paused:
		_own_pause = get_tree().paused
	elif _is_paused and not paused:
		get_tree().paused = _own_pause
	if scale != _scale:
		if _scale == 1.0:
			_own_scale = Engine.time_scale
		Engine.time_scale = _own_scale * scale
	_is_paused = paused
	_scale = scale
	_link.send({"type": "status", "paused": paused, "scale": scale, "slow": "dt"})
