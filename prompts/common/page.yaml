lines:
  page.join: "Phones can join. On the same Wi-Fi, scan the code on the table page, or open {address} and enter {code}."
  page.locked: "Too many wrong pairing codes were tried, so that code no longer works. For a new one, say: let phones join."
  page.no_network: "This computer isn't on a home network, so phones can't reach it. Join the Wi-Fi, then say: let phones join."
  page.cannot_listen: "I couldn't open the table page: {reason}. Check that the firewall lets me accept connections, then try again."
  page.cannot_keep: "I couldn't write in {folder}: {cause}. After a restart, phones will have to join again."
  page.moved: "Another program has taken the table page's address, so pages that were open can't come back. For the new one, say: let phones join."
