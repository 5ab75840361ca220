# Disks. `system:disk_tool` leaves work on an image file alone.
mkfs|mkfs.ext|mkfs.xfs|mkfs.btrfs|mkfs.vfat|mkfs.fat|mkfs.msdos|mkfs.exfat|mkfs.ntfs|mkfs.f2fs|mkfs.hfsplus|mkfs.minix|mkfs.udf|mkfs.bcachefs|mkdosfs|mkntfs|mkswap|newfs|newfs_apfs|newfs_hfs|newfs_msdos|newfs_exfat|blkdiscard:
  &disk {handler: "system:disk_tool"}
mke2fs: {options: -n, inert: -n, handler: "system:disk_tool"}
wipefs: {options: -a|--all -o|--offset= -t|--types= -n|--no-act, inert: --no-act, handler: "system:disk_tool"}
fdisk|gdisk|cfdisk|sfdisk:
  options: -l|--list|-d|--dump|-J|--json|-s|--show-size|-F|--list-free|-V|--verify|-n|--no-act|-x
  inert: --list
  handler: system:disk_tool
sgdisk:
  options: -Z|--zap-all|-z|--zap|-o|--clear -d|--delete= -n|--new= -R|--replicate= -l|--load-backup= -P|--pretend
  inert: --pretend
  handler: system:disk_tool
parted: {options: -a|--align=, handler: "system:disk_tool"}
badblocks: {options: -w -b= -c= -o=write -t=, handler: "system:disk_tool"}
cryptsetup: {options: -d|--key-file= --type= -c|--cipher= -s|--key-size= -h|--hash= -S|--key-slot=, handler: "system:disk_tool"}
hdparm|mdadm|nvme|diskutil|gpart|asr|tmutil|dmsetup|btrfs|lvm: {operands: text}
lvremove|vgremove|pvremove|pvcreate|lvreduce: {options: -t|--test, inert: --test, operands: text}
zfs|zpool: {options: -n -r|-R -o= -O=, inert: -n, operands: text}
mount|umount|losetup|lsblk|blkid|findmnt|df|swapon|swapoff: {operands: text}

# Power, services, processes and accounts.
shutdown: {options: -c -k --show, inert: -c -k --show, operands: text}
reboot|halt|poweroff: {options: -w|--wtmp-only, inert: -w, operands: text}
systemctl: {options: -H|--host= -M|--machine= -t|--type= -p|--property= -s|--signal= --user --dry-run -h|--help, inert: --dry-run, operands: text}
init|telinit|loginctl|launchctl|service|journalctl|ufw|nft|csrutil|spctl|setenforce: {operands: text}
iptables|ip6tables: {options: -F|--flush -t|--table=, operands: text}
kill: {style: literal, handler: "system:kill", output: none}
pkill|killall:
  options: -u|--euid|--user|-U|--uid= -g|--pgroup= -G|--group= -P|--parent= -s|--session= -t|--terminal= --signal= -F|--pidfile= -v|--inverse
  handler: system:kill_by_name
killall5: {operands: text}
pgrep|pidof|ps|lsof|fuser|top|last|who|uptime|free: {operands: text}
uname|hostname|whoami|id|nproc|uuidgen|tty|logname|getconf: {operands: text, output: name}
crontab: {options: -u= -r -l -e, handler: "system:crontab"}
userdel|deluser: {options: -r|--remove|--remove-home|--remove-all-files, operands: text}
groupdel|delgroup|sysadminctl|dscl: {style: long, operands: text}
chattr|chflags|setfacl|xattr|getfacl|lsattr: {operands: text}

# Stores of credentials.
security:
  operands: text
  subcommands:
    find-generic-password|find-internet-password:
      {options: -w|-g|--reveal -a= -s= -l= -c= -D= -j=, operands: text, handler: "credentials:if_revealed"}
    dump-keychain: {options: -d|--reveal, handler: "credentials:if_revealed"}
    export: {options: -o=write -k= -t= -f= -P=, handler: "credentials:unless_saved"}
secret-tool|keyring: {operands: text, subcommands: {lookup|search|get: &secret {operands: text, output: secret}}}
pass|gopass:
  options: -c|--clip|--hide
  handler: credentials:password_store
  subcommands:
    ls|list|find|search|init|insert|add|edit|git|mv|cp|help|version|sync: {operands: text}
    rm|remove|delete: {operands: text}
bw|bws|lpass|rbw: {operands: text, subcommands: {get|show|export|unlock: *secret, secret: {subcommands: {get|list: *secret}}, run: {operands: command}}}
