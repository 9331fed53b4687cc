// Runs at the end of simcord's app.js, whose `ui`, `state` and `dispatch` it uses.
// `demo` is from page.py.

const LONG_PRESS_MS = 500;

function demoButton(label, action) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.addEventListener("click", action);
  return button;
}

// A tab for each channel and thread.
const tabs = document.createElement("nav");
tabs.id = "demo-channels";
for (const [channel, [name, isThread]] of Object.entries(demo.channels)) {
  const tab = demoButton(`${isThread ? "🧵" : "#"} ${name}`, () => dispatch("refresh", { channel }));
  tab.dataset.name = name;
  tabs.append(tab);
}
ui.channel.prepend(tabs);
new MutationObserver(() => {
  for (const tab of tabs.children) tab.ariaCurrent = tab.dataset.name === ui.channelName.textContent;
}).observe(ui.channelName, { childList: true });

// A message's menu, on a long press or a right click.
const menu = document.createElement("dialog");
menu.id = "demo-menu";
menu.addEventListener("pointerdown", (event) => event.target === menu && menu.close());
document.body.append(menu);

function openMenu(element) {
  const target_id = element.dataset.messageId;
  const run = (app) => () => {
    menu.close();
    dispatch("set_pinned", { target_id, app });
  };
  const apps = demo.apps.map((app) => demoButton(app, run(app)));
  const items = document.createElement("div");
  items.append(demoButton("Apps ›", () => items.replaceChildren(...apps)));
  if (state.snapshot.messages[target_id].attachments?.length) {
    items.append(demoButton("Give this file to /library add", run("library add")));
  }
  menu.replaceChildren(items);
  if (!menu.open) menu.showModal();
}

const messageAt = (event) =>
  !event.target.closest("button, a, [role=combobox], [role=listbox]") &&
  event.target.closest(".channel-message");
let longPress;
ui.messageList.addEventListener("pointerdown", (event) => {
  const message = messageAt(event);
  if (message) longPress = setTimeout(openMenu, LONG_PRESS_MS, message);
});
for (const name of ["pointerup", "pointercancel", "selectionchange"]) {
  document.addEventListener(name, () => {
    if (name !== "selectionchange" || !getSelection().isCollapsed) clearTimeout(longPress);
  });
}
ui.messageList.addEventListener("contextmenu", (event) => {
  const message = messageAt(event);
  if (message) {
    event.preventDefault();
    openMenu(message);
  }
});

// The page redraws a message's picture when its menu opens. Unless the picture keeps its shape
// meanwhile, the chat jumps and the menu closes again.
ui.messageList.addEventListener(
  "load",
  ({ target }) => {
    if (!target.matches(".gallery-image")) return;
    const shape = target.naturalWidth / target.naturalHeight;
    target.closest(".channel-message").style.setProperty("--shape", shape);
  },
  true,
);

// As in Discord, an option offers its choices before anything is typed.
ui.channel.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value) {
    target.dispatchEvent(new Event("input"));
  }
});

// As in Discord, a space ends a command's name, and what follows goes into its first option.
ui.channel.addEventListener("input", ({ target, isTrusted }) => {
  if (target.id !== "channel-composer-input" || !isTrusted) return;
  const typed = target.value;
  const command = demo.commands.find((name) => typed.startsWith(`${name} `));
  if (!command) return;
  type(target, command);
  const titles = [...document.querySelectorAll(".command-entry-title strong")];
  const title = titles.find((each) => each.textContent === command);
  if (!title) return type(target, typed); // the list of commands is still loading
  title.click();
  const option = document.querySelector(".command-option-input");
  if (option) type(option, typed.slice(command.length + 1));
});

// Enter sends the command, unless it would pick a suggestion that differs from what was typed.
ui.channel.addEventListener(
  "keydown",
  (event) => {
    const picked = document.querySelector(".command-popup [aria-selected=true]");
    if (event.key === "Enter" && picked && picked.innerText.trim() === event.target.value) {
      event.stopPropagation();
      event.preventDefault();
      document.getElementById("send-message").click();
    }
  },
  true,
);

function type(input, text) {
  input.focus();
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// A command in a card can be tapped, and a link to a message leads to it here, not to Discord.
ui.messageList.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='https://discord.com/channels/']");
  if (link) {
    event.preventDefault();
    const [channel, message] = link.pathname.split("/").slice(3);
    dispatch("refresh", { channel, message });
  } else if (event.target.matches(".command-mention")) {
    type(document.getElementById("channel-composer-input"), event.target.textContent);
  }
});
