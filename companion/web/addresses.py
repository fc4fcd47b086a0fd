"""This computer's addresses, as another device might reach it. Nothing is sent to find them."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

ANY_ADDRESS = "0.0.0.0"
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def reachable(listening_on: str) -> list[str]:
    """The likeliest to be the home's own network comes first."""
    if listening_on != ANY_ADDRESS:
        return [listening_on]
    found = {IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4}
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return [str(address) for address in sorted(usable, key=_rank)]


def _rank(address: IPv4Address) -> tuple[bool, list[bool], IPv4Address]:
    # A computer that is a network's first address made that network, for Docker or the like.
    is_own_network = address.packed[-1] == 1
    return is_own_network, [address not in network for network in _HOME_NETWORKS], address
