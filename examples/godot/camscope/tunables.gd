extends Reference
# The properties that Camscope may edit. It can set no other.

const KINDS = [TYPE_BOOL, TYPE_INT, TYPE_REAL, TYPE_VECTOR3]

var _link
# By path: the object, weakly held, its property, its first value, and the fields of its declaration.
var _entries := {}
# By path: the latest edit, which a scene that loads again gets too.
var _edits := {}


func _init(link) -> void:
	_link = link


func add(node: Node, property: String, options: Dictionary) -> void:
	if not typeof(node.get(property)) in KINDS:
		push_warning("Camscope: %s is not a number, a bool or a Vector3, so it cannot be tuned." % property)
		return
	var path := "%s/%s" % [node.name, property]
	_entries[path] = {"object": weakref(node), "property": property, "options": options}
	_entries[path].initial = plain(node.get(property))
	if _edits.has(path):
		node.set(property, _edits[path])
	_declare(path)


func add_exports(node: Node) -> void:
	var exported := PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR
	for property in node.get_property_list():
		if property.usage & exported != exported or not property.type in KINDS:
			continue
		var known = _entries.get("%s/%s" % [node.name, property.name])
		if known and known.object.get_ref() == node:
			continue
		var options := {}
		if property.hint == PROPERTY_HINT_RANGE:
			var ends: PoolStringArray = property.hint_string.split(",")
			options = {"min": float(ends[0]), "max": float(ends[1])}
		add(node, property.name, options)


func declare_all() -> void:
	for path in _entries:
		_declare(path)


func edit(order: Dictionary) -> void:
	var answer := {"type": "tuned", "id": order.id, "path": order.path, "value": null, "refused": null}
	var entry = _entries.get(order.path)
	var object = entry.object.get_ref() if entry else null
	var value = _fitted(order.value, object.get(entry.property), entry.options) if object else null
	if value == null:
		answer.refused = "it cannot hold that value" if object else "the game has no such property now"
	else:
		object.set(entry.property, value)
		_edits[order.path] = value
		answer.value = plain(object.get(entry.property))
	_link.send(answer)


# Where text could stand too, a vector must go as a list.
static func plain(value):
	match typeof(value):
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_QUAT:
			return [value.x, value.y, value.z, value.w]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_BOOL, TYPE_INT, TYPE_REAL:
			return value
	return str(value)


func _declare(path: String) -> void:
	var entry: Dictionary = _entries[path]
	var object = entry.object.get_ref()
	if object == null:
		return
	var value = object.get(entry.property)
	var message := {"type": "tunable", "path": path, "value": plain(value), "step": 1 if value is int else null}
	message.initial = entry.initial
	for field in entry.options:
		message[field] = entry.options[field]
	_link.send(message)


# The value in the type of the present one and within its range, or null if it is of another kind.
func _fitted(value, present, options: Dictionary):
	if present is bool:
		return value if value is bool else null
	if present is Vector3:
		var fits: bool = value is Array and value.size() == 3 and value[0] is float and value[1] is float and value[2] is float
		return Vector3(value[0], value[1], value[2]) if fits else null
	if not value is float:
		return null
	var number := clamp(value, options.get("min", -INF), options.get("max", INF))
	if present is int:
		return int(round(number))
	return number
