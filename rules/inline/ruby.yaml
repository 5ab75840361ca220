# Each verb of pai_guard/effects/inline, with the calls that mean it. docs/inline-code.md explains the names.
read: File.read File.binread IO.read YAML.load_file file.read Path.read
read-lines: File.readlines File.foreach IO.readlines IO.foreach file.readlines
stdin: "@STDIN @$stdin @ARGF"
input: gets
write: File.write File.binwrite IO.write Path.write
append-file: file.write file.puts
open: File.open File.new open
empty: File.truncate
make-folder: Dir.mkdir FileUtils.mkdir FileUtils.mkdir_p
change-mode: File.chmod FileUtils.chmod
delete-each: File.delete File.unlink FileUtils.rm FileUtils.rm_f FileUtils.remove FileUtils.remove_file rm rm_f Path.unlink
delete-tree: >-
  FileUtils.rm_rf FileUtils.rm_r FileUtils.rmtree FileUtils.remove_dir FileUtils.remove_entry
  FileUtils.remove_entry_secure rm_rf rm_r Path.rmtree
move: File.rename FileUtils.mv FileUtils.move
copy: FileUtils.cp FileUtils.copy
copy-tree: FileUtils.cp_r
change-folder: Dir.chdir FileUtils.cd
glob: Dir.glob
temporary: Dir.mktmpdir
temp-root: Dir.tmpdir
system: system exec spawn Kernel.system Kernel.exec Process.spawn
system-captured: IO.popen Open3.capture2 Open3.capture2e Open3.capture3 Open3.popen3
evaluate: eval instance_eval
print: puts print p pp
fetch: URI.open Net.HTTP.get Base64.decode64
sql: .execute
flush: .flushall .flushdb
delete-rows: .delete_all .destroy_all
same: .to_s .to_h .inspect
path: Pathname Pathname.new
path-join: File.join
expand-home: File.expand_path
parent: File.dirname
home: Dir.home
cwd: Dir.pwd
environment: "@ENV"
argv: "@ARGV"
strip: .strip .chomp
get: object.fetch
keys: object.keys
each: .each .map
