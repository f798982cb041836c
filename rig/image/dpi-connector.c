// SPDX-License-Identifier: GPL-2.0
/* Labels the connector of QEMU's display card as a DPI output. All else about the card stays as its driver made it. */
#include <drm/drm_connector.h>
#include <drm/drm_device.h>
#include <linux/module.h>
#include <linux/pci.h>

static int __init relabel(void)
{
	struct pci_dev *pci = pci_get_device(0x1234, 0x1111, NULL);
	struct drm_device *card = pci ? pci_get_drvdata(pci) : NULL;
	struct drm_connector *connector;

	pci_dev_put(pci);
	if (!card)
		return -ENODEV;
	list_for_each_entry(connector, &card->mode_config.connector_list, head)
		connector->connector_type = DRM_MODE_CONNECTOR_DPI;
	return 0;
}

static void __exit leave(void) {}

module_init(relabel);
module_exit(leave);
MODULE_LICENSE("GPL");
