// Starts `woad lsp`. Everything else is the server's work.
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function restart(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration("woad").get("path", "woad");
  const documentSelector = ["wgsl", "wesl"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient(
    "woad",
    { command, args: ["lsp"] },
    {
      documentSelector,
      synchronize: { configurationSection: "woad" },
    },
  );
  await client.start().catch(() => {
    window.showErrorMessage(`Cannot run \`${command} lsp\`. Install woad, or give its path in the setting woad.path.`);
  });
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("woad.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("woad.path") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
}
