-- Every operation of the Redis store. ARGV[1] names one; each answers with a flat list.
-- Revisions stay text, since Lua's numbers would round them.
local call = redis.call
local operations = {}

-- This word before the name says that the operation may have run, and its answer been lost.
local again = ARGV[1] == 'again'

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

function operations.layout(version)
  local stored = call('GET', KEYS[1])
  if not stored then call('SET', KEYS[1], version) end
  return { stored or version }
end

-- A write, so that a full server or a replica says so.
function operations.probe()
  call('APPEND', KEYS[1] .. ':probe', '')
  call('DEL', KEYS[1] .. ':probe')
  return {}
end

function operations.erase()
  return { call('DEL', KEYS[1]) }
end

-- Records. KEYS: the hash, its kind's keys by name, those that expire by when, and the receipts.

-- A write leaves a receipt, so that it is not made twice if it is sent again. The record itself
-- cannot tell: somebody else may have replaced or deleted it meanwhile.
local RECEIPT_MS = 30000

local function isDone(stamp)
  return call('ZSCORE', KEYS[4], stamp)
end

local function noteDone(stamp)
  local time = now()
  call('ZREMRANGEBYSCORE', KEYS[4], '-inf', time - RECEIPT_MS)
  call('ZADD', KEYS[4], time, stamp)
  call('PEXPIRE', KEYS[4], RECEIPT_MS)
end

local function unlist(key)
  call('ZREM', KEYS[2], key)
  call('ZREM', KEYS[3], key)
end

local function expire(key, ttl)
  if ttl == '0' then
    call('PERSIST', KEYS[1])
    call('ZREM', KEYS[3], key)
  else
    call('PEXPIRE', KEYS[1], ttl)
    call('ZADD', KEYS[3], now() + ttl, key)
  end
end

local function collect(into, hash, key)
  local fields = call('HMGET', hash, 'version', 'revision', 'value')
  if fields[1] then
    for _, field in ipairs({ key, unpack(fields) }) do into[#into + 1] = field end
  end
  return into
end

function operations.get(key)
  return collect({}, KEYS[1], key)
end

-- Answers with nothing if it wrote, and else with the version that is there.
function operations.put(key, version, expected, revision, value, ttl)
  local present = call('HMGET', KEYS[1], 'version', 'revision')
  local has = present[2] or '0'
  if has == revision or isDone(revision) then return {} end
  if tonumber(present[1] or 0) > tonumber(version) or (expected ~= '-1' and expected ~= has) then
    return { tonumber(present[1] or 0) }
  end
  call('HSET', KEYS[1], 'version', version, 'revision', revision, 'value', value)
  for _, expired in ipairs(call('ZRANGEBYSCORE', KEYS[3], '-inf', now() - 1000, 'LIMIT', 0, 20)) do
    unlist(expired)
  end
  call('ZADD', KEYS[2], 0, key)
  expire(key, ttl)
  noteDone(revision)
  return {}
end

function operations.prolong(key, ttl)
  if call('EXISTS', KEYS[1]) == 1 then expire(key, ttl) end
  return {}
end

function operations.delete(key, stamp)
  if isDone(stamp) then return { 1 } end
  unlist(key)
  local deleted = call('DEL', KEYS[1])
  if deleted == 1 then noteDone(stamp) end
  return { deleted }
end

-- KEYS[1] is what starts the name of each hash. No UTF-8 holds the byte 255.
function operations.list(prefix, from, most)
  local page, last = {}, '(' .. prefix .. '\255'
  -- Lua would compare the two by the server's locale.
  if from == '-' or call('ZLEXCOUNT', KEYS[2], from, '(' .. prefix) > 0 then from = '[' .. prefix end
  while #page < 4 * most do
    local keys = call('ZRANGEBYLEX', KEYS[2], from, last, 'LIMIT', 0, most - #page / 4)
    if #keys == 0 then break end
    for _, key in ipairs(keys) do collect(page, KEYS[1] .. key, key) end
    from = '(' .. keys[#keys]
  end
  return page
end

-- Logs. KEYS: the stream.

local function entries(range, from, to, most)
  local page = {}
  for _, entry in ipairs(call(range, KEYS[1], from, to, 'COUNT', most) or {}) do
    page[#page + 1] = tonumber(string.match(entry[1], '%d+'))
    page[#page + 1] = entry[2][2]
    page[#page + 1] = entry[2][4]
  end
  return page
end

function operations.append(version, value, most, ttl, stamp)
  for _, entry in ipairs(again and call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 100) or {}) do
    if entry[2][6] == stamp then return { tonumber(string.match(entry[1], '%d+')) } end
  end
  local number = (entries('XREVRANGE', '+', '-', 1)[1] or 0) + 1
  call('XADD', KEYS[1], 'MAXLEN', most, string.format('%d-0', number),
    'version', version, 'value', value, 'stamp', stamp)
  call('PEXPIRE', KEYS[1], ttl)
  return { number }
end

function operations.after(first, most)
  return entries('XRANGE', first, '+', most)
end

function operations.before(last, most)
  return entries('XREVRANGE', last, '-', most)
end

-- Lines. KEYS: the members by arrival, and by when they lapse.

function operations.leave(member)
  call('ZREM', KEYS[1], member)
  call('ZREM', KEYS[2], member)
  return {}
end

local function highest(set)
  return tonumber(call('ZRANGE', set, -1, -1, 'WITHSCORES')[2] or 0)
end

local function stand(member, ttl, joining)
  local time = now()
  for _, lapsed in ipairs(call('ZRANGEBYSCORE', KEYS[2], '-inf', time)) do operations.leave(lapsed) end
  if joining then call('ZADD', KEYS[1], 'NX', highest(KEYS[1]) + 1, member) end
  local ahead = call('ZRANK', KEYS[1], member)
  if not ahead then return {} end
  call('ZADD', KEYS[2], time + ttl, member)
  local left = highest(KEYS[2]) - time
  call('PEXPIRE', KEYS[1], left)
  call('PEXPIRE', KEYS[2], left)
  return { ahead }
end

function operations.join(member, ttl)
  return stand(member, ttl, true)
end

function operations.renew(member, ttl)
  return stand(member, ttl, false)
end

local named = again and 2 or 1
return operations[ARGV[named]](unpack(ARGV, named + 1))
